"""Where the story comes from: an example, typing, or a file."""

from typing import Any, Final, cast

import streamlit as st
from storykg_examples import examples

from kg import StoryKGError
from kg.corpora import Source
from kg.readings import reading_names
from tpr.scoring import choose_reading
from ui.dashboard.corpus import Corpus
from ui.dashboard.markup import notice, remark, shortened, showing_faults
from ui.dashboard.workbench import Workbench
from ui.words import count

ENCODINGS: Final = ("utf-8", "cp1252", "utf-16", "latin-1")
FORMATS: Final = "Running text, bAbI lines, JSON Lines, StepGame's JSON, CLUTRR's CSV, or RDF."
READINGS: Final = (
    "The assumptions. **grid**: each direction is one step. **forward**: rules apply forwards only. "
    "**babi**: either/or and induction as bAbI labels them."
)

_EXAMPLES: Final = examples()
_OWN: Final = "Your own story"

state = st.session_state


def choose_story() -> Workbench | None:
    """Draw the sidebar, and give its story. If there is none, a message beside the input says why."""
    _begin()
    bench = None
    with st.sidebar:
        _choose_from_file(state.file) if state.get("file") else _choose_text()
        pager = st.container()
        _choose_file()
        reading = st.container()
        with pager, showing_faults():
            bench = _read(state.get("file") or _typed())
        reading.selectbox("Reading", reading_names(), key="reading", help=READINGS, persist_state="session")
    if bench is None:
        notice(
            "info", "There is no story to show. Pick an example, type one or upload a file in the sidebar."
        )
    else:
        bench.reading = state.reading
    return bench


def open_story(
    corpus: Corpus, index: int = 0, question: int | None = None, reading: str | None = None
) -> None:
    """Turn to a story of a file, and to one of its own questions. What was typed is kept for later."""
    _begin()
    own = corpus.record(index).questions
    state.file, state.place, state.own, state.question = corpus, index + 1, question, ""
    state.reading = reading or choose_reading(own[0].text if own else "")


def _begin() -> None:
    if "text" not in state:
        state.example = next(iter(_EXAMPLES))
        _load_example()


def _choose_text() -> None:
    titles = {name: example.title for name, example in _EXAMPLES.items()} | {_OWN: _OWN}
    st.selectbox(
        "Example",
        titles,
        format_func=titles.__getitem__,
        key="example",
        on_change=_load_example,
        persist_state="session",
    )
    st.text_area(
        "Story",
        key="text",
        height=290,
        placeholder="Type or paste a story. Questions in it are answered as of their place.",
        on_change=_keep_typed,
        persist_state="session",
    )
    # Leaving the box is what sends its text; the button gives somewhere to go.
    st.button("Read the story", width="stretch")


def _load_example() -> None:
    example = _EXAMPLES.get(state.example)
    state.text = example.text if example else state.get("typed", "")
    state.reading = example.reading if example else "default"
    state.place, state.own, state.question = 1, None, ""


def _keep_typed() -> None:
    state.typed, state.example, state.own, state.place = state.text, _OWN, None, 1


def _typed() -> Corpus | None:
    if not state.text.strip():
        return None
    source = Source("the story", state.text.encode(errors="replace"))
    if "typed_corpus" not in state or state.typed_corpus.source != source:
        state.typed_corpus = Corpus(source)
    return cast(Corpus, state.typed_corpus)


def _choose_from_file(corpus: Corpus) -> None:
    notice("info", shortened(corpus.source.name, 100))
    st.button("Close the file", icon=":material/close:", on_click=_close_file, width="stretch")


def _close_file() -> None:
    example = _EXAMPLES.get(state.example)
    state.file, state.place, state.own, state.question = None, 1, None, ""
    state.reading = example.reading if example else "default"


def _choose_file() -> None:
    key = f"upload{state.get('uploads', 0)}"
    upload = st.file_uploader("Upload a file", key=key, help=FORMATS, on_change=_open_upload, args=(key,))
    if upload and state.get("upload_fault"):
        fault, is_encoding, _ = state.upload_fault.partition("; name its encoding")
        notice("error", fault)
        if is_encoding:
            st.selectbox("Encoding", ENCODINGS, key="encoding", on_change=_open_upload, args=(key,))


def _open_upload(key: str) -> None:
    state.upload_fault = ""
    if (upload := state[key]) is None:
        return
    try:
        open_story(Corpus(Source(upload.name, upload.getvalue(), state.get("encoding", "utf-8"))))
    except StoryKGError as error:
        state.upload_fault = str(error)
    else:
        state.uploads = state.get("uploads", 0) + 1  # A new key empties the box for the next file.


def _read(corpus: Corpus | None) -> Workbench | None:
    if corpus is None:
        return None
    if corpus.size > 1:
        st.number_input(
            f"Story number, of {corpus.size:,}",
            1,
            corpus.size,
            key="place",
            on_change=lambda: state.update(own=None, question=""),
            persist_state="session",
        )
    index = state.place - 1 if corpus.size > 1 else 0
    opened: tuple[Any, ...] = state.get("opened", ())
    if opened[:2] != (corpus, index):
        record = corpus.record(index)
        try:
            with st.spinner("Reading the story"):
                state.opened = (corpus, index, Workbench(record, state.reading))
        except StoryKGError as error:
            raise record.locate(error, corpus.source.name) from None
    bench: Workbench = state.opened[2]
    story = bench.story
    counts = [count(len(story.sentences), bench.unit), count(len(story.facts), "fact")]
    counts += [count(len(story.rules), "rule")] * bool(story.rules)
    remark(", ".join(counts + [f"{len(bench.unread):,} unread"] * bool(bench.unread)))
    return bench
