"""The story as RDF: view it, download it, and query it in SPARQL."""

from typing import Final

import streamlit as st

from kg import Atom
from kg.rdf import FORMAT_OF_SUFFIX, Format, Solutions, export, sparql
from ui.dashboard.markup import heading, notice, remark, showing_faults
from ui.dashboard.workbench import Workbench
from ui.words import count

_FORMATS: Final = {
    # title: (suffix, media type, language for colouring)
    "Turtle": (".ttl", "text/turtle", "turtle"),
    "N-Triples": (".nt", "application/n-triples", "turtle"),
    "JSON-LD": (".jsonld", "application/ld+json", "json"),
    "RDF/XML": (".rdf", "application/rdf+xml", "xml"),
    "GraphML": (".graphml", "application/graphml+xml", "xml"),
}
_QUERIES: Final = {
    "Plain triples": (
        "SELECT ?subject ?relation ?object WHERE {\n  ?subject ?relation ?object\n"
        "  FILTER (STRSTARTS(STR(?relation), STR(rel:)))\n} LIMIT 100"
    ),
    "Where things are": "SELECT ?what ?place\nWHERE { ?what rel:at ?place }",
    "Facts and sentences": (
        "SELECT ?fact ?sentence\nWHERE { ?fact prov:wasDerivedFrom/prov:value ?sentence }\nLIMIT 100"
    ),
}
_OF_ANY_GRAPH: Final = {"All triples": "SELECT ?s ?p ?o\nWHERE { ?s ?p ?o }\nLIMIT 100"}
_PREVIEW_CHARACTERS: Final = 15_000
_MOST_ROWS: Final = 10_000

state = st.session_state


def show(bench: Workbench) -> None:
    """Draw the page."""
    inferred: tuple[Atom, ...] = ()
    if st.toggle("Add the inferred triples", key="inferred", persist_state="session"):
        with showing_faults():
            inferred = tuple(bench.keep("inferred", None, bench.reasoner.inferred))
            remark(f"{count(len(inferred), 'triple')} can be inferred.")
    view, query = st.container(key="panes").columns(2, gap="medium")
    with view, showing_faults():
        _show_export(bench, inferred)
    with query, showing_faults():
        _show_sparql(bench, inferred)


def _show_export(bench: Workbench, inferred: tuple[Atom, ...]) -> None:
    heading("Export", "The facts, rules, sentences and questions, and where everything is at the end.")
    title = st.segmented_control(
        "Format", _FORMATS, default="Turtle", required=True, label_visibility="collapsed", wrap=True
    )
    suffix, media_type, language = _FORMATS[title]
    syntax: Format = FORMAT_OF_SUFFIX[suffix]
    with st.spinner("Exporting"):
        content = bench.keep(
            "export", (syntax, inferred), lambda: export(bench.story, syntax, inferred=inferred)
        )
    st.download_button(
        f"Download {title}",
        content,
        f"story{suffix}",
        media_type,
        on_click="ignore",
        icon=":material/download:",
    )
    st.code(content[:_PREVIEW_CHARACTERS], language, height=520, wrap_lines=True)
    if len(content) > _PREVIEW_CHARACTERS:
        remark(
            f"The first {_PREVIEW_CHARACTERS:,} of {len(content):,} characters. The download has them all."
        )


def _show_sparql(bench: Workbench, inferred: tuple[Atom, ...]) -> None:
    heading("SPARQL", "The export's prefixes need no declaring. SERVICE, FROM and updates are refused.")
    samples, others = (_QUERIES, _OF_ANY_GRAPH) if bench.story.naming is None else (_OF_ANY_GRAPH, _QUERIES)
    if "sparql" not in state or state.sparql in others.values():
        state.sparql = next(iter(samples.values()))
    with st.container(horizontal=True, gap="xsmall"):
        for title, sample in samples.items():
            st.button(title, on_click=state.update, kwargs={"sparql": sample})
    query = st.text_area("Query", key="sparql", height=150, persist_state="session")
    if st.button("Run the query", type="primary", icon=":material/play_arrow:"):
        state.run = (bench.serial, query)
    if state.get("run") == (bench.serial, query):
        with st.spinner("Running the query"):
            found = bench.keep(
                "sparql", (query, inferred), lambda: sparql(bench.story, query, inferred=inferred)
            )
        _show_solutions(found)


def _show_solutions(found: Solutions) -> None:
    if found.answer is not None:
        notice("info", "Yes." if found.answer else "No.")
        return
    remark(count(len(found), "result") + f"; the first {_MOST_ROWS:,} are shown" * (len(found) > _MOST_ROWS))
    if found:
        rows = found.rows[:_MOST_ROWS]
        st.dataframe(
            {name: [row[at] for row in rows] for at, name in enumerate(found.variables)}, hide_index=True
        )
        st.download_button(
            "Download CSV",
            found.to_csv,
            "results.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
