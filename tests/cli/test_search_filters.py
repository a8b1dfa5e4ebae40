"""The filters of reme-search."""

import pytest

FIRST, SECOND, DATED, TIMELESS = "daily/2026-03-01/a.md", "daily/2026-03-02/b.md", "dailyish/c.md", "digest/wiki/d.md"


@pytest.fixture(autouse=True)
def notes(reme):
    reme.write(FIRST, "---\nmemory_tags: [Ops]\n---\nwalrus\n")
    reme.write(SECOND, "---\ntags: [work/travel]\n---\nwalrus\n")
    reme.write(DATED, "---\ndate: 2026-03-03\ntags: workshop, home\n---\nwalrus\n")
    reme.write(TIMELESS, "walrus\n")


@pytest.mark.parametrize(
    ("flags", "paths"),
    [
        ("--since 2026-03-02", [SECOND, DATED, TIMELESS]),
        ("--until 2026-03-02", [FIRST, SECOND, TIMELESS]),
        ("--since 2026-03-02 --until 2026-03-02 --under daily", [SECOND]),
        ("--tag ops", [FIRST]),
        ("--tag work", [SECOND]),
        ("--tag #home --tag ops", [FIRST, DATED]),
        ("--under daily", [FIRST, SECOND]),
        ("--under ./digest/ --under dailyish", [DATED, TIMELESS]),
    ],
)
def test_a_filter_keeps_the_notes_that_fit(reme, flags, paths):
    assert sorted(hit["path"] for hit in reme.json("reme-search", *flags.split(), "walrus")) == paths


def test_filters_apply_before_the_cut_to_the_limit(reme):
    for number in range(60):
        reme.write(f"loud/{number}.md", "# Walrus\n\nwalrus walrus\n")
    assert reme.run("reme-search", "-ln1", "--tag", "ops", "walrus").stdout == FIRST + "\n"


def test_min_score_cuts_the_list_at_a_printed_score(reme):
    reme.write("both.md", "walrus tusks\n")
    best, *rest = reme.json("reme-search", "walrus tusks")
    assert (best["path"], len(rest)) == ("both.md", 4)
    assert reme.json("reme-search", "--min-score", best["score"], "walrus tusks") == [best]


def test_a_hit_on_one_word_of_many_scores_far_below_a_full_match(reme):
    reme.write("both.md", "walrus tusks\n")
    full = reme.json("reme-search", "walrus tusks")[0]["score"]
    assert reme.json("reme-search", "walrus invoice printer warranty refund")[0]["score"] < full / 2


@pytest.mark.parametrize("name", ["github.com/acme/shop", "shop", "."])
def test_project_leaves_out_only_the_notes_of_other_projects(reme, name):
    for project in ("shop", "workshop"):
        reme.write(f"{project}.md", f"---\nproject: github.com/acme/{project}\n---\nwalrus\n")
    reme.git("init", cwd=reme.cwd)
    reme.git("remote", "add", "origin", "git@github.com:acme/shop.git", cwd=reme.cwd)
    hits = reme.json("reme-search", "-n9", "--project", name, "walrus")
    assert sorted(hit["path"] for hit in hits) == [FIRST, SECOND, DATED, TIMELESS, "shop.md"]
