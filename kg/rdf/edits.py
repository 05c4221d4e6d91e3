"""What a user changed among the plain triples of an export.

Plain triples sum up the facts, so either may be edited, and then the other is stale. The checksums that
the export noted tell which: a plain triple that still has one is as it was written, and the facts decide.
"""

from collections.abc import Mapping, Sequence

from kg.facts import IN, UNTIMED, Fact, Time
from kg.graph import Unread
from kg.rdf.describing import end_state, standing_facts
from kg.rdf.vocabulary import AT, Node, Statement, checksum, relation_node
from kg.rules import Atom
from kg.story import Story


class Edits:
    """The plain triples that were added to an export, or removed from it. A changed one is both.

    Args:
        nodes, relations: The nodes that the export has for the story's names.
    """

    def __init__(
        self,
        checksums: set[str],
        plain: Sequence[Statement],
        nodes: Mapping[str, Node],
        relations: Mapping[str, Node],
    ) -> None:
        present = {checksum(statement): statement for statement in plain}
        self.added = sorted(
            (present[key] for key in present.keys() - checksums), key=lambda s: tuple(map(str, s))
        )
        self._removed = checksums - present.keys()
        self._nodes, self._relations = nodes, relations

    def withdraws(self, fact: Fact) -> bool:
        """Whether the plain triple that said just this fact was removed."""
        return bool(self._removed) and any(map(self._was_removed, standing_facts([fact])))

    def apply(self, story: Story, added: Sequence[Atom]) -> None:
        """Tell the added triples at the end of the story, unless it bears them out already.

        A removed triple of the end state is listed as unread: it does not say which event to undo.
        """
        if not added and not self._removed:
            return
        state = set(end_state(story))
        moved = {atom.subject for atom in added if atom.relation in (IN, AT)}
        lost = sorted(atom for atom in state if atom.subject not in moved and self._was_removed(atom))
        known = state.union(standing_facts(story.timeline().facts))
        new = [atom for atom in added if atom not in known]
        _tell(story, [atom for atom in new if atom.relation != AT])
        if places := [atom for atom in new if atom.relation == AT]:
            # People first: what they carry goes with them, and stays in their hands.
            for people in (True, False):
                state = set(end_state(story))
                group = (
                    atom for atom in places if (story.sorts.get(str(atom.subject)) == "person") == people
                )
                _tell(story, [atom for atom in group if atom not in state])
        for atom in lost:
            reason = "a removed triple still follows from the facts; edit the skg:Fact that it comes from"
            story.unread.append(Unread(_new_sentence(story, atom, "removed"), reason))

    def _was_removed(self, atom: Atom) -> bool:
        subject, object = self._nodes.get(str(atom.subject)), self._nodes.get(str(atom.object))
        if subject is None or object is None:
            return False
        relation = self._relations.get(atom.relation) or relation_node(atom.relation)
        return checksum((subject, relation, object)) in self._removed


def _tell(story: Story, atoms: Sequence[Atom]) -> None:
    latest = max((fact.time.clock for fact in story.facts), default=0.0)
    for atom in atoms:
        relation = IN if atom.relation == AT else atom.relation
        time = Time(latest) if latest else UNTIMED
        number = _new_sentence(story, atom, "added")
        story.add([Fact(str(atom.subject), relation, str(atom.object), time=time, sentence=number)])


def _new_sentence(story: Story, atom: Atom, change: str) -> int:
    number = next(reversed(story.sentences), 0) + 1
    story.sentences[number] = f"({change} triple: {atom.subject} {atom.relation} {atom.object})"
    return number
