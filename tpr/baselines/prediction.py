"""A learned model's answer."""

from dataclasses import dataclass

from kg.answers import Status, json_line


@dataclass(frozen=True)
class Prediction:
    """A guess, with the attributes of a reasoned answer that make sense for one.

    Attributes:
        probability: What the model gives to `text`; it is not calibrated.
        support: The numbers of the sentences that the model chose to read.
        attention: A weight from 0 to 1 for each sentence number; empty if the model reads them all alike.
        unseen: The words of the question and of the story before it that were not in the training stories.
    """

    story: str
    question: str
    text: str
    probability: float
    support: tuple[int, ...]
    attention: dict[int, float]
    unseen: tuple[str, ...]
    status: Status = "likely"
    alternatives: tuple[str, ...] = ()
    unread: tuple[int, ...] = ()
    checked: bool = False

    @property
    def message(self) -> str:
        """A warning about unseen words, if there are any."""
        if not self.unseen:
            return ""
        more = f" and {len(self.unseen) - 10} more" if len(self.unseen) > 10 else ""
        return f"the model never saw: {', '.join(self.unseen[:10])}{more}"

    def explain(self) -> list[str]:
        """Say what the guess rests on, a line at a time."""
        attended = [f"attends to sentence {n} with weight {self.attention[n]:.2f}" for n in self.support]
        return [f"a learned guess, with probability {self.probability:.2f}", *attended]

    def to_dict(self) -> dict[str, object]:
        """The line that `--json` writes."""
        attention = {str(number): round(weight, 4) for number, weight in self.attention.items()}
        probability = round(self.probability, 4)
        return json_line(
            self.story, self, probability=probability, attention=attention, unseen=list(self.unseen)
        )
