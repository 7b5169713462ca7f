"""Five public wikis, against lists of their faults that an independent script made."""

import pytest

from kgtool.check.runner import check
from kgtool.workspace.load import load_wiki

WIKIS = ["ai-safety-kb", "evidenced-health", "foam-docs", "obsidian-hub", "robotics-vault-zh"]


def expected_rows(real_data, name):
    return sorted((real_data / "expected" / name).read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("name", WIKIS)
def test_the_broken_wikilinks_are_exactly_the_known_ones(real_data, real_wiki, name):
    wiki = load_wiki(real_wiki(name))
    links = [resolved.link for resolved in wiki.links.all]
    in_bodies = {link.target_span for link in links if link.form == "wiki" and not link.field}
    broken = [each.finding for each in check(wiki) if each.rule == "broken-link"]
    rows = [
        f"{f.span.path}\t{wiki.line_of(f.span)}\t{f.target}" for f in broken if f.span in in_bodies
    ]
    assert sorted(rows) == expected_rows(real_data, f"{name}.tsv")


def test_each_page_with_bad_yaml_gets_one_finding(real_data, real_wiki):
    faults = load_wiki(real_wiki("obsidian-hub")).faults("invalid-frontmatter")
    paths = sorted(finding.span.path for finding in faults)
    assert paths == expected_rows(real_data, "obsidian-hub.bad-frontmatter.tsv")
