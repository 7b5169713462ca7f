"""A reader's way through the site."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("under_sub_path", [False, True])
def test_a_reader_goes_from_search_to_a_work(visit, under_sub_path):
    page = visit("research", "", under_sub_path, permissions=["clipboard-read", "clipboard-write"])
    article = page.locator("article")

    page.locator(".kg-search input").fill("zeppelin")
    page.locator(".kg-search__results a", has_text="Probing").click()
    expect(article.locator("h1")).to_contain_text("Probing")

    article.get_by_role("link", name="Steering").first.hover()
    expect(page.locator(".kg-preview")).to_contain_text("Adding a vector")

    page.get_by_role("link", name="Explore from here").click()
    expect(page.locator(".kg-panel h2")).to_have_text("Probing")
    page.locator(".kg-panel").get_by_role("button", name="Does the model use").click()
    page.get_by_role("link", name="Open page").click()
    expect(page.locator(":target")).to_contain_text("Contested")

    page.locator(":target").get_by_role("link", name="Ablating the direction").click()
    expect(page.locator(".kg-card")).to_contain_text("Any direction would do.")

    page.locator(".kg-card").get_by_role("link", name="Roe (2024)").click()
    expect(article).to_contain_text("A linear probe can find a zeppelin feature")
    page.get_by_role("button", name="Copy BibTeX").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("@misc{roe2024,")


def test_focus_previews_headings_questions_and_citations(visit):
    page = visit("research")
    for path, link, shown in [
        ("./", "[href$='#dose']", "Too much ruins fluency"),
        ("experiments/random/", "[href$='causal']", "Does the model use what a probe finds?"),
        ("concepts/steering/", "[href*='works/poe2023']", "Placeholder vectors"),
    ]:
        page.goto(path)
        page.keyboard.press("Tab")
        page.locator(f"article a{link}").first.focus()
        expect(page.locator(".kg-preview")).to_contain_text(shown)


def test_search_finds_a_chinese_word_inside_a_longer_one(visit):
    page = visit("chinese")
    page.locator(".kg-search input").fill("意识")
    expect(page.locator(".kg-search__results a")).to_contain_text(["模型的自我意识很有限"])
    page.locator(".kg-search__results a").click()
    page.get_by_role("link", name="从这里开始浏览").click()
    expect(page.locator(".kg-panel h2")).to_have_text("内省")


@pytest.mark.parametrize("query", ["意识", "自我意"])
def test_a_chinese_title_that_holds_the_query_comes_first_and_is_not_repeated(visit, query):
    page = visit("titles")
    page.locator(".kg-search input").fill(query)
    expect(page.locator(".kg-search__results strong")).to_have_text(["自我意识", "内省"])
    expect(page.locator(".kg-search__results p").last).to_have_text("内省与自我意识有关。")


def test_the_page_whose_alias_is_the_query_comes_first(visit):
    page = visit("titles")
    page.locator(".kg-search input").fill("探针")
    expect(page.locator(".kg-search__results strong")).to_have_text(["probe", "uses"])
    expect(page.locator(".kg-search__results small").last).to_have_text("Page · 用法")


def test_the_board_filters_and_its_address_restores_the_filter(visit):
    page = visit("research", "_kg/questions/")
    shown = page.locator("[data-item]:visible")
    expect(shown).to_have_count(4)
    page.get_by_role("radio", name="Open").check()
    page.get_by_label("Any tag").select_option("methods")
    page.reload()
    expect(shown).to_contain_text(["Do probes transfer"])
    expect(shown).to_have_count(1)
    page.get_by_label("Filter by words").fill("no such words")
    expect(page.locator("article output")).to_contain_text("Nothing matches")


def test_cards_filter_by_model(visit):
    page = visit("research", "_kg/experiments/?model=Toy-1")
    expect(page.locator(".kg-tile:visible h2")).to_have_text(["Ablating the direction"])


def test_without_javascript_the_views_still_lead_somewhere(visit):
    page = visit("research", "_kg/graph/", java_script_enabled=False)
    page.locator("article").get_by_role("link", name="Probing").first.click()
    page.locator(".kg-ring").get_by_role("link", name="Steering").click()
    expect(page).to_have_url(re.compile("/concepts/steering/$"))
    page.goto("_kg/questions/")
    expect(page.locator("[data-item]:visible")).to_have_count(4)
    expect(page.locator(".kg-filter")).to_be_hidden()
