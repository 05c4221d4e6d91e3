"""The script that Streamlit runs for each change on the page."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from ui.dashboard import baseline_page, evaluate_page, rdf_page, story_page, tensors_page
from ui.dashboard.markup import showing_faults
from ui.dashboard.sidebar import choose_story
from ui.dashboard.workbench import Workbench

FOLDER = Path(__file__).parent
KEPT = ("example", "text", "place", "reading", "question", "sparql")


def about_the_story(show: Callable[[Workbench], None]) -> Callable[[], None]:
    """A page that needs the story of the sidebar."""

    def page() -> None:
        if (bench := choose_story()) is not None:
            show(bench)

    return page


st.set_page_config("storykg", str(FOLDER / "icon.svg"), layout="wide", initial_sidebar_state=330)
st.logo(str(FOLDER / "logo.svg"), size="large", icon_image=str(FOLDER / "icon.svg"))
st.html(FOLDER / "style.css")
home = st.Page(about_the_story(story_page.show), title="Story", icon=":material/hub:", default=True)
pages = [
    home,
    st.Page(
        about_the_story(tensors_page.show), title="Tensors", icon=":material/grid_on:", url_path="tensors"
    ),
    st.Page(about_the_story(rdf_page.show), title="RDF", icon=":material/data_object:", url_path="rdf"),
    st.Page(
        about_the_story(baseline_page.show),
        title="Baseline",
        icon=":material/neurology:",
        url_path="baseline",
    ),
    st.Page(lambda: evaluate_page.show(home), title="Evaluate", icon=":material/rule:", url_path="evaluate"),
]
page = st.navigation(pages, position="top")
if st.session_state.get("page") != page.url_path:
    # Each page has its own copy of a widget, which starts empty unless its value is set anew.
    st.session_state.update({key: st.session_state[key] for key in KEPT if key in st.session_state})
    st.session_state.page = page.url_path
with showing_faults():
    page.run()
