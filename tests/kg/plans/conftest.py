import pytest

from kg import Story
from tpr import Reasoner


@pytest.fixture(params=["dense", "sparse"])
def ask(request):
    """Answer the question that ends a text, with both engines."""

    def ask(text, reading="default"):
        story = Story.from_text(text)
        (answer,) = Reasoner(story, reading=reading, basis=request.param).answer_own()
        assert (story.unread, answer.message, answer.checked) == ([], "", True)
        assert all(str(step) for step in answer.proof)
        return answer

    return ask
