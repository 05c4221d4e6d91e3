"""Scoring and auditing labelled files."""

from collections.abc import Callable
from typing import Final

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from kg.corpora import Source, write_babi
from kg.corpora.generator import KINDS, Recipe, generate
from kg.readings import reading_names
from tpr.scoring import Options, Verdict
from ui.dashboard.corpus import Corpus
from ui.dashboard.evaluation import Evaluation, as_csv
from ui.dashboard.markup import heading, notice, remark, row, shortened, show_rows, showing_faults
from ui.dashboard.server import LAUNCH
from ui.dashboard.sidebar import ENCODINGS, READINGS, open_story
from ui.words import count, percent

_AUTOMATIC: Final = "automatic"
_SAMPLE_STORIES: Final = 20
_FAULTS_SHOWN: Final = 10
_MOST_LISTED: Final = 100_000

state = st.session_state


def show(home: StreamlitPage) -> None:
    """Draw the page. `home` is where a miss is opened."""
    with st.sidebar:
        uploads = st.file_uploader(
            "Labelled files", accept_multiple_files=True, help="bAbI lines, JSON Lines, StepGame or CLUTRR."
        )
        task = st.radio(
            "Task", ["Score the answers", "Audit the labels"], key="task", persist_state="session"
        )
        reading = st.selectbox("Reading", [_AUTOMATIC, *reading_names()], help=READINGS, key="corpus_reading")
        encoding = st.selectbox("Encoding", ENCODINGS, key="corpus_encoding")
        start = st.button(
            "Run", type="primary", disabled=not (uploads or "evaluation" in state), width="stretch"
        )
    options = Options(None if reading == _AUTOMATIC else reading, lexicon=LAUNCH.lexicon)
    sources = [Source(upload.name, upload.getvalue(), encoding) for upload in uploads] if start else []
    if start and not sources:
        # The box forgets its files once another page has been visited.
        sources = [source._replace(encoding=encoding) for source in state.evaluation.sources.values()]
    if not sources and "evaluation" not in state:
        with (welcome := st.empty()).container():
            heading("Score a data set, or audit its labels")
            notice(
                "info",
                "Upload labelled files in the sidebar, and press Run.",
                "Scoring counts the answers that match the labels, with bAbI's beside the published "
                "figures. An audit lists the labels that their stories do not bear out.",
            )
            sample = st.button("Try it on generated stories", icon=":material/play_arrow:")
        if not sample:
            return
        welcome.empty()
        sources = _sample()
    if sources:
        _run(Evaluation(sources, options, is_audit=task.startswith("Audit")))
    _show_scores(state.evaluation)
    _show_verdicts(state.evaluation, home)


def _sample() -> list[Source]:
    """Fresh stories of each of bAbI's kinds."""
    texts = {kind: "".join(map(write_babi, generate(Recipe(kind), _SAMPLE_STORIES))) for kind in KINDS[:20]}
    return [Source(f"generated {n} {kind}", texts[kind].encode()) for n, kind in enumerate(texts, 1)]


def _run(evaluation: Evaluation) -> None:
    bar = st.progress(0.0, "Starting")
    for share in evaluation.run():
        bar.progress(share, f"{count(evaluation.total.questions, 'question')} so far")
    bar.empty()
    state.evaluation = evaluation
    state.runs = state.get("runs", 0) + 1


def _show_scores(evaluation: Evaluation) -> None:
    total = evaluation.total
    heading("Audit" if evaluation.is_audit else "Scores")
    if faults := evaluation.faults:
        more = [f"And {len(faults) - _FAULTS_SHOWN:,} more."] * (len(faults) > _FAULTS_SHOWN)
        notice("error", *faults[:_FAULTS_SHOWN], *more)
    if total.unlabelled:
        notice("warning", f"Left out: {count(total.unlabelled, 'question')} with no label.")
    if total.unread.count:
        notice(
            "warning",
            f"Not read in full: {count(total.unread.count, 'sentence')}.",
            *total.unread.examples[:3],
        )
    if not total.questions:
        notice("info", "No question in these files has a label.")
        return
    with st.container(horizontal=True):
        st.metric(
            "Labels borne out" if evaluation.is_audit else "Accuracy", percent(total.accuracy), border=True
        )
        st.metric("Questions", f"{total.questions:,}", border=True)
        st.metric(
            "Findings" if evaluation.is_audit else "Misses",
            f"{total.questions - total.correct:,}",
            border=True,
        )
        st.metric("Engines disagree", f"{total.disagreements:,}", border=True)
    table = evaluation.table()
    shares = dict.fromkeys(("Accuracy", "Borne out", "Published"), st.column_config.Column(alignment="right"))
    st.dataframe(
        table, hide_index=True, height="content" if len(table) <= 20 else "auto", column_config=shares
    )
    if "Published" in table[0]:
        remark("Published: Lee et al. 2016, “Reasoning in Vector Space”, for the bAbI file of that name.")
    with st.container(horizontal=True):
        _download("Table (CSV)", lambda: as_csv(table), "scores.csv")
        if evaluation.verdicts:
            noun = "findings" if evaluation.is_audit else "misses"
            _download(
                f"{noun.title()} (CSV)", lambda: as_csv(map(_cells, evaluation.verdicts)), f"{noun}.csv"
            )
        _download("Results (JSON Lines)", evaluation.json_lines, "results.jsonl")


def _download(title: str, content: Callable[[], str], name: str) -> None:
    st.download_button(title, content, name, on_click="ignore", icon=":material/download:")


def _cells(verdict: Verdict) -> dict[str, object]:
    return {
        "File": verdict.source,
        "Line": verdict.line,
        "Question": verdict.answer["question"],
        "Label": verdict.label,
        "Answer": verdict.answer["answer"],
        "Outcome": verdict.outcome,
    }


def _show_verdicts(evaluation: Evaluation, home: StreamlitPage) -> None:
    verdicts = evaluation.verdicts
    if not verdicts:
        return
    noun = "finding" if evaluation.is_audit else "miss"
    part = f"The first {_MOST_LISTED:,} of {len(verdicts):,}. " * (len(verdicts) > _MOST_LISTED)
    heading("Findings" if evaluation.is_audit else "Misses", f"{part}Tick a row to look into that {noun}.")
    picked = st.dataframe(
        [_cells(verdict) for verdict in verdicts[:_MOST_LISTED]],
        hide_index=True,
        on_select="rerun",
        selection_mode="single-row-required",
        key=f"verdicts{state.runs}",
    ).selection.rows
    verdict = verdicts[picked[0] if picked else 0]
    with st.container(border=True), showing_faults():
        answer = verdict.answer
        summary = f"The label is “{verdict.label}”; the answer is “{answer['answer']}” ({answer['status']})."
        heading(shortened(answer["question"], 200), f"{verdict.source}, line {verdict.line}. {summary}")
        if lines := [row(*cited) for cited in verdict.sentences] + [
            row("", s, classes="quiet") for s in verdict.proof
        ]:
            show_rows(lines, "finding")
        if st.button("Open as a story", type="primary", icon=":material/hub:"):
            corpus = Corpus(evaluation.sources[verdict.source])
            open_story(corpus, *corpus.find(verdict), verdict.reading)
            st.switch_page(home)
