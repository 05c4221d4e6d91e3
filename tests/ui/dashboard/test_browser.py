"""The dashboard in real Chromium. Every test also checks that the page makes no outside request."""

import csv
import json
import re

import rdflib
from playwright.sync_api import expect

THING, PERSON, PLACE = "#e8912d", "#9b6bdf", "#2fa37c"
TALE = (
    "Ola took the pen. Ola went to the den. Kit went to the yard. Ola dropped the pen. Ola went to the shed."
)
LABELLED = (
    "1 Ola went to the den.\n2 Where is Ola?\tden\t1\n"
    "1 Kit went to the yard.\n2 Where is Kit?\t=1+1\t1\n3 Kit went to the shed.\n"
)


def answer(tab):
    return tab.locator(".answer .text").first


def graph(tab):
    return tab.get_by_test_id("stEChartsChart").first


def settle(tab):
    expect(tab.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def type_story(tab, story, shown):
    expect(answer(tab)).to_be_visible()
    settle(tab)
    tab.get_by_role("textbox", name="Story").fill(story)
    tab.get_by_role("button", name="Read the story").click()
    expect(tab.locator("body")).to_contain_text(shown)
    settle(tab)


def ask(tab, question):
    box = tab.get_by_label("Question", exact=True)
    box.fill(question)
    box.press("Enter")
    expect(tab.locator(".answer .question").first).to_have_text(question)
    settle(tab)


def upload(tab, name, content):
    tab.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def download(tab, button):
    settle(tab)
    with tab.expect_download() as started:
        tab.get_by_role("button", name=button).click()
    return started.value.path().read_text(encoding="utf-8")


def turn_to(tab, page):
    settle(tab)
    tab.get_by_role("link", name=page).click()


def node_label(tab, name):
    return graph(tab).locator("text").filter(has_text=re.compile(f"^{re.escape(name)}$"))


def nodes(tab, colours=(THING, PERSON, PLACE)):
    return graph(tab).locator(", ".join(f'path[fill="{colour}"]' for colour in colours))


def positions(tab):
    """The centre of each node, which is the end of its SVG matrix."""
    return sorted(node.get_attribute("transform").split(",")[-2:] for node in nodes(tab).all())


def test_type_ask_replay_click_and_download(open_tab):
    tab = open_tab()
    expect(answer(tab)).to_have_text("garden")
    type_story(tab, TALE, "5 sentences")
    ask(tab, "Where is the pen?")
    expect(answer(tab)).to_have_text("den")
    expect(tab.locator(".answer .badge")).to_have_text(["proved", "✓ tensors and graph search agree"])
    expect(tab.locator(".sentences .support .number")).to_have_text(["2", "4"])
    expect(tab.locator(".proof .inferred").last).to_contain_text("the pen is in the den")
    expect(graph(tab).locator('path[stroke="#5c7cfa"][stroke-dasharray]')).to_have_count(1)

    before = positions(tab)
    assert len(before) == 6
    nodes(tab, [THING]).click()
    tab.mouse.move(0, 0)
    expect(tab.locator(".history")).to_contain_text("with Ola, in the den")
    ask(tab, "Where is Kit?")
    expect(answer(tab)).to_have_text("yard")
    expect(tab.locator(".history")).to_contain_text("Ola took the pen")
    assert positions(tab) == before

    expect(node_label(tab, "held by")).to_have_count(0)
    tab.get_by_role("slider").press("Home")
    expect(tab.locator(".now")).to_contain_text("Nothing has been told")
    tab.get_by_role("slider").press("ArrowRight")
    expect(tab.locator(".now")).to_contain_text("Ola took the pen.")
    expect(node_label(tab, "held by")).to_have_count(1)

    turn_to(tab, "RDF")
    triples = rdflib.Graph().parse(data=download(tab, "Download Turtle"), format="turtle")
    assert rdflib.Literal("Kit went to the yard.") in set(triples.objects())
    tab.get_by_role("button", name="Where things are").click()
    expect(tab.get_by_role("textbox", name="Query")).to_have_value(re.compile("rel:at"))
    tab.get_by_role("button", name="Run the query").click()
    assert len(download(tab, "Download CSV").splitlines()) == 4
    tab.get_by_role("textbox", name="Query").fill("DROP ALL")
    tab.get_by_role("button", name="Run the query").click()
    expect(tab.locator(".notice.error")).to_contain_text("DROP is refused")
    expect(tab.get_by_role("textbox", name="Query")).to_have_value("DROP ALL")

    turn_to(tab, "Tensors")
    expect(answer(tab)).to_have_text("yard")
    expect(tab.locator(".katex")).to_be_visible()
    expect(tab.get_by_role("img", name="Accuracy against dimension")).to_be_visible()
    tab.locator(".st-key-dim").get_by_text("2", exact=True).click()
    expect(tab.locator(".notice")).to_contain_text("In 2 dimensions")

    other = open_tab()
    expect(answer(other)).to_have_text("garden")
    expect(other.locator("body")).not_to_contain_text("Ola")


def test_uploads_are_paged_and_bad_ones_keep_what_was_typed(open_tab):
    tab = open_tab()
    type_story(tab, TALE, "5 sentences")
    upload(tab, "photo.txt", b"\x89PNG\0\0")
    expect(tab.get_by_test_id("stSidebar").locator(".notice.error")).to_contain_text("photo.txt, line 1")
    expect(tab.get_by_role("textbox", name="Story")).to_have_value(TALE)

    upload(tab, "two.txt", LABELLED.encode())
    expect(tab.locator(".answer")).to_contain_text("the label agrees")
    tab.get_by_label("Story number, of 2").fill("2")
    tab.keyboard.press("Enter")
    expect(answer(tab)).to_have_text("yard")
    expect(tab.locator(".answer")).to_contain_text("asked after sentence 1")

    upload(tab, "old.txt", "Zoë went to the café.".encode("cp1252"))
    tab.get_by_role("combobox", name="Encoding").click()
    tab.get_by_role("option", name="cp1252").click()
    expect(answer(tab)).to_have_text("café")

    tab.get_by_role("button", name="Close the file").click()
    expect(tab.get_by_role("textbox", name="Story")).to_have_value(TALE)


def test_names_are_shown_as_typed(open_tab):
    from kg import Fact, Story
    from kg.rdf import export

    names = ["<b>O'Neil</b> & co", "[red]x[/]", "$x$", "=1+1", ":smile: {b} -> **y**"]
    facts = [Fact(inner, "in", outer) for inner, outer in zip(names, names[1:], strict=False)]  # noqa: RUF007
    story = Story.from_facts(facts)
    story.questions += [story.pose(f"Where is {name}?") for name in names]
    tab = open_tab()
    expect(answer(tab)).to_have_text("garden")
    upload(tab, "odd.ttl", export(story).encode())
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("4 facts")
    settle(tab)
    for name in names:
        expect(tab.locator(".sentences")).to_contain_text(name)
        # A long label is wrapped at its spaces.
        expect(graph(tab)).to_contain_text(re.compile(" ?".join(map(re.escape, name.split()))))
        assert f"Where is {name}?" in tab.locator(".st-key-offered").inner_text().replace("\u2060", "")


def test_score_files_open_a_miss_and_audit(open_tab):
    tab = open_tab("evaluate")
    upload(tab, "qa1_single-supporting-fact_test.txt", LABELLED.encode())
    tab.get_by_role("button", name="Run", exact=True).click()
    expect(tab.get_by_test_id("stMetricValue").first).to_have_text("50.00%")
    [scores] = csv.DictReader(download(tab, "Table (CSV)").splitlines())
    assert (scores["Accuracy"], scores["Published"]) == ("50.00%", "100.00%")
    [miss] = csv.DictReader(download(tab, "Misses (CSV)").splitlines())
    assert (miss["Label"], miss["Answer"]) == ("'=1+1", "yard")
    results = map(json.loads, download(tab, "Results (JSON Lines)").splitlines())
    assert [line["correct"] for line in results] == [True, False]

    tab.get_by_text("Audit the labels").click()
    settle(tab)
    tab.get_by_role("button", name="Run", exact=True).click()
    expect(tab.locator(".finding")).to_contain_text("Kit went to the yard.")
    tab.get_by_role("button", name="Open as a story").click()
    expect(answer(tab)).to_have_text("yard")
    expect(tab.locator(".answer")).to_contain_text("the label differs: =1+1")


def test_attention_stands_beside_the_proof(open_tab):
    tab = open_tab("baseline")
    type_story(tab, TALE, "5 sentences")
    ask(tab, "What is Ola carrying?")
    expect(answer(tab)).to_have_text("nothing")
    expect(tab.locator(".answer.guess")).to_contain_text("probability")
    expect(tab.locator(".attention .weight")).to_have_count(5)
