"""Word forms and stop words outside English."""

import pytest

from hosts import Host
from notes import capture, found, ranked, user

FORMS = [
    ("Ya hemos pagado las facturas de la luz.", "factura"),
    ("Ela não gostou das cortinas novas.", "cortina"),
    ("Nous avons réservé l'hôtel pour les chevaux.", "cheval"),
    ("Wir haben zwei Häuser gekauft.", "Haus"),
    ("Non ho ancora letto questi libri.", "libro"),
    ("Wij hebben de boeken al teruggebracht.", "boek"),
    ("Saya sudah membaca surat itu.", "dibaca"),
    ("Bu kitapları sana vereceğim.", "kitap"),
    ("Jag har inte hittat nycklarna.", "nycklar"),
    ("Jeg har ikke set hestene.", "hest"),
    ("Jeg har ikke vasket bilene.", "bilen"),
    ("Hän ei ole vielä talossa.", "talon"),
    ("Nu am găsit pantofii în dulap.", "pantof"),
    ("A kulcs nem a kertben van.", "kertek"),
    ("Encara no hem pintat les finestres.", "finestra"),
    ("Aš dar neperskaičiau šių knygų.", "knyga"),
    ("Ez dut mendiak ikusi.", "mendia"),
    ("Níl an tsráid sin ciúin.", "sráid"),
    ("Мы перенесли базу на новый сервер.", "сервера"),
    ("Ja još nisam kupio stolice.", "stolica"),
    ("قرأت التقرير أمس", "تقرير"),
    ("Οι δρόμοι είναι κλειστοί.", "δρόμος"),
    ("लड़कों ने खेल जीता", "लड़का"),
    ("विद्यार्थीहरू यहाँ छन्", "विद्यार्थी"),
    ("மரங்கள் உயரமாக உள்ளன", "மரங்களை"),
    ("Գրքերը սեղանին են", "սեղանի"),
    ("די קינדער זענען דאָ", "קינד"),
]


def test_each_language_finds_another_form_in_a_workspace_that_has_them_all(reme):
    for number, (text, _) in enumerate(FORMS):
        reme.write(f"{number}.md", text + "\n")
    assert [query for number, (_, query) in enumerate(FORMS) if ranked(reme, query)[:1] != [f"{number}.md"]] == []


def test_forms_are_still_found_after_segments_are_merged(reme):
    for number, (text, query) in enumerate(FORMS[:12]):
        reme.write(f"{number}.md", text + "\n")
        assert f"{number}.md" in found(reme, query)
    assert found(reme, "Haus") == ["3.md"]


def test_one_note_may_mix_languages(reme):
    english = "The servers are running in the basement. " * 17
    reme.write("n.md", f"# One\n\n{english}\n\n# Zwei\n\n{'Wir haben die Häuser gekauft. ' * 20}\n")
    assert [hit["start_line"] for word in ("run", "Haus") for hit in reme.json("reme-search", word)] == [1, 5]


def test_a_title_is_in_the_language_of_its_note(reme):
    reme.write("Gliederung.md", "Sie zeigt dir, was in der Notiz steht.\n")
    assert reme.json("reme-search", "--explain", "Gliederungen")[0]["signals"]["title"] > 0


def test_a_word_without_its_accents_and_an_english_word_still_find_themselves(reme):
    reme.write("n.md", "La información del deployment no está en los logs.\n")
    assert found(reme, "informacion") == found(reme, "deploying") == ["n.md"]


def test_english_is_not_taken_for_another_language(reme):
    reme.write("de.md", "Die Katze war nicht mit dem Hund im Garten.\n")
    reme.write("es.md", "La casa no tiene un jardín.\n")
    reme.write("en.md", "MIT war games die with an os error.\n")
    assert all("en.md" in found(reme, query) for query in ("MIT license", "the war", "os path", "did it die"))
    assert found(reme, "what is the case") == []


def test_stop_words_do_not_count_unless_there_is_nothing_else(reme):
    reme.write("a.md", "Das ist auch nicht mehr zu ändern.\n")
    reme.write("b.md", "Ein Fahrrad.\n")
    assert found(reme, "Ist das auch nicht mehr mein Fahrrad?") == ["b.md"]
    assert found(reme, "auch nicht mehr") == ["a.md"]


def test_another_form_is_highlighted_and_excluded(reme):
    reme.write("n.md", "Wir haben zwei Häuser gekauft.\n")
    assert "\033[1;31mHäuser" in reme.run("reme-search", "--color=always", "Haus").stdout
    assert found(reme, "--exclude=Haus", "gekauft") == []


@pytest.mark.parametrize(
    ("said", "unrelated", "related"),
    [
        (
            "Die Drucker stehen jetzt im Keller, und das ist auch nicht mehr so schlimm.",
            "Ist das auch nicht mehr so teuer?",
            "Steht der Drucker im Keller?",
        ),
        (
            "Le contrat est dans le tiroir, et il ne faut pas le perdre.",
            "Est-ce qu'il ne faut pas le faire dans le jardin ?",
            "Dans quels tiroirs sont les contrats ?",
        ),
        ("Рабочий ноутбук лежит в шкафу, и это уже не так важно.", "Это уже не так?", "Где ноутбуки в шкафах?"),
    ],
)
def test_recall_goes_by_content_words_in_any_form(reme, said, unrelated, related):
    capture(reme, [user(said)])
    host = Host(reme)
    assert host.conversation().ask(unrelated) == ""
    assert said[:20] in host.conversation().ask(related)
