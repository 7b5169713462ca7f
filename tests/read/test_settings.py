import pytest

from kgtool.check.runner import check
from kgtool.model.finding import KgtoolError
from kgtool.workspace.load import load_wiki
from tests.wikis import wiki_of, write_tree


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("\nexlude = []", "kgtool.toml:2:1: Unknown setting `exlude`. Did you mean `exclude`?"),
        ("question_headings = []", "Did you mean `question-headings`?"),
        ("[site]\ntitel = 'x'", "2:1: Unknown setting `titel`. Did you mean `title`?"),
        (
            "[rules]\nbroken-links = 'off'",
            "2:1: Unknown rule `broken-links`. Did you mean `broken-link`?",
        ),
        ("[rules]\nbroken-link = 'warn'", "Choose from: error, off, warning."),
        ("tags = 'a'", "1:1: `tags` has the wrong type. Expected list, got string."),
        ("tags = [", "1:9: This is not valid TOML"),
        ("\ntags = [“a”]", "2:9: This is not valid TOML: Invalid value. Text goes in straight"),
        ('exclude = ["a\\old"]', "Write paths with `/`."),
        ("[rules]\rbroken-link = false", '2:1: Set `broken-link` to "error", "warning" or "off".'),
        ("[site]\ninclude = []", "2:1: `include` is no part of `[site]`. Move it above"),
        ("[site]\nurl = 'example.org'", "2:1: `site.url` is not a web address"),
        ("[relations]\ncauses = 'caused_by'", "2:1: A relation is a table"),
        ("[required-fields]\nconcpet = ['title']", "Did you mean `concept`?"),
        ("include = ['concept']", "no folder `concept`. Did you mean `concepts`?"),
        ("bibliography = ['ref.bib']", "Did you mean `refs.bib`?"),
        ("tags = ['é']".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_mistake_names_its_place_and_a_way_out(tmp_path, toml, message):
    write_tree(tmp_path, {"kgtool.toml": toml, "concepts/a.md": "", "refs.bib": ""})
    with pytest.raises(KgtoolError) as refusal:
        check(load_wiki(tmp_path))
    assert message in str(refusal.value)


def test_settings_saved_on_windows_read_the_same():
    toml = "\ufeffinclude\xa0= ['.\\notes\\']\r\n"
    assert list(wiki_of({"kgtool.toml": toml, "notes/a.md": "", "b.md": ""}).pages) == [
        "notes/a.md"
    ]


@pytest.mark.parametrize("name", ["mkdocs.yml", "mkdocs.yaml"])
def test_the_site_url_comes_from_mkdocs_unless_stated(tmp_path, name):
    write_tree(tmp_path, {name: "site_url: https://example.org/a/\nx: !!python/name:os.system"})
    assert load_wiki(tmp_path).settings.site.url == "https://example.org/a/"
    write_tree(tmp_path, {"kgtool.toml": "site.url = 'https://example.org/b/'"})
    assert load_wiki(tmp_path).settings.site.url == "https://example.org/b/"
