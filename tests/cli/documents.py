"""Documents for the tests of reme-resource, and ways to read what it made of them."""

from notes import field

REPORT = """# Nordvik copper output

## Production

Nordvik mined 41,200 tonnes of copper in the third quarter.
The Kiruna smelter was shut for nine days in August.

## Outlook

Management expects the Tana pit to open in May.

- [ ] Ask Ingrid for the smelter schedule
"""
MINED = "Nordvik mined 41,200 tonnes of copper in the third quarter."
OUTLOOK = "Management expects the Tana pit to open in May."
ORCHARD = "# Orchard survey\n\nThe quince trees by the north wall bore 300 kilos of fruit.\n"


def pdf(*pages):
    """A PDF whose pages are lists of lines."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        stream = "BT /F1 11 Tf 14 TL 72 740 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F1 3 0 R >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + end).encode()


def long_report(sections):
    """Only its last sentence speaks of narwhals."""
    body = "".join(
        f"## District {number}\n\n"
        + "".join(f"Crew {crew} of district {number} repaired the harbour wall on time. " for crew in range(12))
        + "\n\n"
        for number in range(sections)
    )
    return f"# Harbour works\n\n{body}## Conclusion\n\nOverall, 14 narwhals returned to the fjord after dredging.\n"


def scan(reme, *args, **options):
    """The records of a scan, by the file's path under resource/."""
    records = reme.json("reme-resource", "scan", *args, **options)
    return {record["resource"].removeprefix("resource/"): record for record in records}


def actions(records):
    return {name: record["action"] for name, record in records.items()}


def resource_notes(reme):
    """The path of each resource's note, by the file's path under resource/."""
    links = {field(reme.read(path), "source_resource"): path for path in reme.files("daily/*/*.md")}
    return {link.removeprefix("[[resource/").removesuffix("]]"): path for link, path in links.items() if link}


def note_for(reme, name, content, *flags):
    """The text of the note that a scan writes for a new file."""
    reme.write(f"resource/{name}", content)
    return reme.read(scan(reme, *flags)[name]["path"])


def reader(request):
    """A model that notes the last line of each part, or describes a picture."""
    is_picture = isinstance(request.body["messages"][1]["content"], list)
    text = "A bar chart of copper output." if is_picture else request.input["text"].strip().splitlines()[-1][-200:]
    facts = [{"section": None, "text": text, "task": False}]
    return {"facts": facts, "name": "Copper figures", "description": "Figures on copper.", "tags": ["Nordvik"]}
