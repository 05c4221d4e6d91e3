"""The pages without a browser, which is quick enough to try every example on each."""

import re
from html import unescape

import pytest
from storykg_examples import examples
from streamlit.testing.v1 import AppTest

from kg import Story
from kg.corpora.generator import Recipe, make_record
from tpr.inference.space import World


def script(name):
    from importlib import import_module

    from ui.dashboard.sidebar import choose_story

    if bench := choose_story():
        import_module(f"ui.dashboard.{name}").show(bench)


def open_page(name="story_page", story=None):
    page = AppTest.from_function(script, args=(name,), default_timeout=120).run()
    return page if story is None else page.text_area(key="text").set_value(story).run()


def words(page):
    assert not page.exception
    return unescape(re.sub("<[^>]*>", " ", " ".join(element.proto.body for element in page.get("html"))))


def ask(page, question):
    return words(page.text_input(key="question").set_value(question).run())


@pytest.mark.parametrize(
    ("name", "expected"), [("story_page", "Proof"), ("tensors_page", "Step 1 of"), ("rdf_page", "Export")]
)
def test_every_example_shows(name, expected):
    page = open_page(name)
    for example in examples():
        shown = words(page.selectbox(key="example").set_value(example).run())
        assert expected in shown or (example, name) == ("either.txt", "tensors_page"), example
        assert (
            not any("notice error" in html.proto.body for html in page.get("html")) or example == "slip.txt"
        )


def test_a_list_is_derived_item_by_item():
    page = open_page("tensors_page", "Ola took the pen. Ola took the jar. What is Ola carrying?")
    assert "Step 1 of 2: Ola took the pen" in words(page)


def test_contradictions_are_listed():
    page = open_page(
        story="The pier is south of the inn. The inn is south of the pier. Is the inn north of the pier?"
    )
    assert "conflict" in words(page)
    assert "1 contradiction" in words(page)
    assert "Sentences 1, 2:" in words(page)


def test_what_is_not_read_stands_out():
    page = open_page(story="Ola went to the den. Of of under the the.")
    assert "1 unread" in words(page)
    assert any('class="row unread"' in html.proto.body for html in page.get("html"))
    assert Story.from_text("").pose("Of of?").message[1:] in ask(page, "Of of?")
    assert page.text_input(key="question").value == "Of of?"


@pytest.mark.parametrize("name", ["story_page", "tensors_page", "rdf_page", "baseline_page"])
@pytest.mark.parametrize(
    "story", [" ", "Where is Ola?", "Of of.", '{"story": ', "@prefix : <urn:x:> . :a :b"]
)
def test_bad_or_empty_stories_keep_their_text(name, story):
    page = open_page(name, story)
    assert words(page)
    assert page.text_area(key="text").value == story


def test_what_was_typed_survives_a_look_at_an_example():
    page = open_page(story="Ola went to the den.")
    page.selectbox(key="example").set_value("route.txt").run()
    page.selectbox(key="example").set_value("Your own story").run()
    assert page.text_area(key="text").value == "Ola went to the den."


def test_a_graph_is_asked_in_triple_patterns():
    page = open_page().selectbox(key="example").set_value("bicycle.ttl").run()
    assert ":bicycle; :tube; :wheel" in ask(page, ":valve :partOf ?whole")
    assert "pattern has three terms" in ask(page, "Where?")


def test_a_missing_model_is_reported():
    page = open_page("baseline_page")
    assert "no-such-model" in words(page.text_input(key="model_folder").set_value("no-such-model").run())


def test_a_new_question_on_a_long_story_neither_reads_nor_compiles_it_again(monkeypatch):
    record = make_record(Recipe("containers", length=10_000, entities=300, questions=2, interleave=False), 0)
    page = open_page(story="\n".join(line.text for line in record.lines if not line.is_question))
    assert "10,000 sentences" in words(page)
    assert "The neighbourhood of the proof" in words(page)

    monkeypatch.setattr(Story, "read_sentence", lambda *_: pytest.fail("read again"))
    monkeypatch.setattr(World, "__init__", lambda *_: pytest.fail("compiled again"))
    page.slider[0].set_value(5000).run()
    for line in record.questions:
        assert re.search(rf"{re.escape(line.text)}\s+{line.label.replace(',', ', ')}\s", ask(page, line.text))
