"""A sentence's clauses to facts: which of them happened, when, in what order and why."""

from dataclasses import replace

from kg.facts import Sort
from kg.language.context.concrete import make_concrete
from kg.language.context.pronouns import GENDERS
from kg.language.context.reference import mention, resolve
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.frames import Frame, frame_of, is_abstract
from kg.language.grammar.parsing import Analysis
from kg.language.grammar.syntax import COORDINATING, Clause, Heading, Link, Phrase
from kg.language.meaning import assent, generics
from kg.language.meaning.activities import NOT_THERE
from kg.language.meaning.atoms import Bindings
from kg.language.meaning.company import bring_companions
from kg.language.meaning.comparisons import check_orders
from kg.language.meaning.doubts import check_reading, check_sentence
from kg.language.meaning.echoes import echoed
from kg.language.meaning.hints import (
    NOT_DONE,
    note_leavers,
    note_offer,
    note_refusal,
    note_replacement,
    note_search,
    note_unrealised,
)
from kg.language.meaning.involved import hedge_involved, note_clause
from kg.language.meaning.layout import read_directions
from kg.language.meaning.moods import governed_mood, own_mood
from kg.language.meaning.motives import motive_in, purpose_of, reason_for
from kg.language.meaning.namesakes import guess_relatives
from kg.language.meaning.stocks import trace_sources
from kg.language.meaning.tenses import backdate, end_former_state, end_stay, set_time
from kg.language.meaning.upsets import check_possible, check_upsets
from kg.language.meaning.verbs import read_event
from kg.relations import DIRECTIONS

_UNREAL = (
    *("command", "if", "or if", "even if", "unless", "whether", "as if", "in case", "only if", "whenever"),
    *("so that", "instead of"),
)
_MEASURED = ("mile", "kilometre", "kilometer", "km", "metre", "meter", "yard", "foot", "league", "block")
_HAPPENS_FIRST = ("after", "because", "since", "once", "when", "as", "while", "although")

_WITHIN = ("in", "into", "across", "through", "around", "within", "outside", "throughout")


def read_statement(scene: Scene, analysis: Analysis) -> None:
    """Gather the facts and rules of a sentence in the scene."""
    clauses = scene.clauses = analysis.clauses
    scene.is_bare = (
        len(analysis.words) < 13
        and len(clauses) == 1
        and clauses[0].link == ""
        and all(word.tag != "quote" for word in analysis.words)
    )
    for figure, relation, landmark, distance in analysis.placings or ():
        sort: Sort = (
            "place"
            if relation.startswith(("north", "south", "east", "west")) and len(figure.text) > 1
            else "thing"
        )
        scene.clause = Clause(subject=figure, verb="be", links=(Link("", landmark, Heading(0, 0)),))
        for subject in resolve(scene, figure, sort):
            for other in resolve(scene, landmark, sort, barred=(subject,)):
                scene.state(subject, relation, other, amount=distance)
    clauses = scene.clauses = read_directions(scene, clauses)
    conditional = generics.is_conditional(scene, clauses)
    if not (conditional and generics.read_conditional(scene, clauses)):
        _Sentence(scene, clauses, conditional).read()
        timeless = conditional and not any(
            clause.past or clause.modal or clause.link == "command" for clause in clauses
        )
        if timeless and not any(
            clause.subject and clause.subject.key in ("you", "i", "we") for clause in clauses
        ):
            scene.doubt("its 'if' could not be read as a rule", [])
    if scene.unrealised:
        note_unrealised(scene)
    _keep_one_unit(scene, analysis)
    guess_relatives(scene)
    check_orders(scene, analysis.words)
    check_sentence(scene, analysis.words)
    hedge_involved(scene, analysis.words)
    if scene.rules:
        generics.note_kinds(scene)


def _keep_one_unit(scene: Scene, analysis: Analysis) -> None:
    """Distances add up only in one unit, so one in a second unit keeps just its direction."""
    if any(fact.amount and fact.relation in DIRECTIONS for fact in scene.facts):
        unit = next((word.lemma for word in analysis.words if word.lemma in _MEASURED), "")
        habits = scene.discourse.habits
        scene.discourse.consulted |= bool(unit)
        habits.unit = habits.unit or unit
        if unit and unit != habits.unit:
            scene.facts[:] = [
                fact._replace(amount=None) if fact.relation in DIRECTIONS else fact for fact in scene.facts
            ]


class _Sentence:
    """Reads clauses in the order of telling, and files their facts in the order of time."""

    def __init__(self, scene: Scene, clauses: list[Clause], conditional: bool) -> None:
        self.scene = scene
        self.clauses = clauses
        self.conditional = conditional
        self.depth = 0
        self._read_relatives: set[Clause] = set()

    def read(self) -> None:
        scene, bindings = self.scene, Bindings()
        host = 0
        postponed: tuple[int, int] | None = None
        for position, clause in enumerate(self.clauses):
            start = len(scene.facts)
            clause = echoed(scene, position)
            if clause.fronted and position == 0:
                self._look_ahead(clause)
            if generics.is_generic(scene, clause):
                scene.clause = clause
                generics.read_generic(
                    scene, clause, bindings, [other for other in self.clauses if other.link == "unless"]
                )
            else:
                self.clause(clause, self._mood(position), reason_for(scene, self.clauses, position))
            if clause.fronted:
                postponed = (start, len(scene.facts)) if clause.link in ("before", "until") else postponed
            elif clause.link in COORDINATING:
                host = start
                if postponed is not None:
                    self._move(start, postponed[0])
                    host, postponed = postponed[0], None
            elif self._comes_first(clause) and not (
                clause.link == "when" and position and _leaves(self.clauses[position - 1])
            ):
                self._move(start, host)

    def _comes_first(self, clause: Clause) -> bool:
        if clause.link == "participle":
            return clause.perfect or (clause.verb == "leave" and not clause.links)
        return clause.link in _HAPPENS_FIRST and not (
            clause.link in ("while", "although", "as") and clause.verb != "be"
        )

    def _move(self, start: int, position: int) -> None:
        """Move the facts from `start` on back to `position`."""
        facts = self.scene.facts
        if position < start < len(facts):
            clock = min(fact.time.clock for fact in facts[position:start])
            moved = [
                fact
                if fact.time.words or fact.time.clock <= clock
                else fact._replace(time=facts[position].time)
                for fact in facts[start:]
            ]
            facts[position:] = moved + facts[position:start]
            self.scene.reordered = True

    def _look_ahead(self, clause: Clause) -> None:
        """In "Before she left, Ola ...", the pronoun points forward."""
        main = next((other for other in self.clauses if other.link in COORDINATING), None)
        subject = clause.subject
        if main and main.subject and subject and subject.key in GENDERS and main.subject.form == "name":
            self.scene.clause = main
            resolve(self.scene, main.subject, "person")

    def _mood(self, position: int) -> str:
        """ "real", "unreal", "thwarted", or "opposed" where "but" follows."""
        clause = self.clauses[position]
        if (
            clause.link == "command"
            and clause.verb in ("note", "remember")
            and clause.complements
            and clause.complements[0].link == "that"
        ):
            return "real"
        if clause.link in ("instead of", "without"):
            return "thwarted"
        if clause.link in _UNREAL or (self.conditional and (clause.modal or not clause.past)):
            return "thwarted" if clause.modal and clause.perfect and not clause.negated else "unreal"
        if (
            clause.link == "or"
            or generics.is_excepted(self.clauses, position)
            or any(other.link == "or" for other in self.clauses[position + 1 : position + 2])
        ):
            return "alternative"
        return (
            "opposed"
            if any(other.link in ("but", "yet") for other in self.clauses[position + 1 : position + 4])
            else "real"
        )

    def clause(self, clause: Clause, mood: str, reason: str = "", guess: str = "") -> None:
        """Read a clause, then the relative clauses in it, then the clauses that it governs."""
        scene = self.scene
        if clause.objects and clause.objects[-1].links and is_abstract(clause.objects[-1]):
            # In "finished his day at the mill" the place is the verb's.
            clause = replace(clause, links=(*clause.objects[-1].links, *clause.links))
        clause = make_concrete(scene, clause)
        frame = frame_of(clause, scene.lexicon)
        self._background(clause, mood)
        scene.clause, scene.clause_number = clause, scene.clause_number + 1
        start = len(scene.facts)
        if clause.subject is not None and clause.subject.form == "pronoun":
            resolve(scene, clause.find("regarding"), "person", role=SUBJECT)
        own, guess = own_mood(frame, mood, guess or clause.unsure)
        scene.negated, scene.guess = (
            clause.negated or own == "thwarted",
            NOT_DONE if own == "thwarted" else guess,
        )
        set_time(scene, clause, real=own not in ("unreal", "alternative"))
        if (
            clause.subject is not None
            and clause.subject.clauses
            and not reason
            and frame.kind in ("go", "enter")
        ):
            reason = next(
                filter(None, (motive_in(scene, inner, False) for inner in clause.subject.clauses)), ""
            )
        scene.reason = reason or (purpose_of(scene, clause) if clause.complements or clause.links else "")
        if not clause.verb:
            self._report(clause, f"it stops at '{clause.skipped[:60]}'")
        elif own == "alternative":
            self._report(clause, "it gives alternatives")
        elif clause.modal in ("may", "might") and clause.perfect and mood != "unreal" and own != "real":
            check_possible(scene, frame)
        elif own != "unreal" and not (own == "thwarted" and clause.negated):
            read_event(scene, frame)
            bring_companions(scene, start)
            trace_sources(scene, start)
            check_reading(scene, frame, start)
            if not scene.negated:
                check_upsets(scene, frame, scene.facts[start:])
            end_stay(scene, clause, start)
            note_search(scene, frame, self.clauses)
            note_replacement(scene, frame, self.clauses)
            note_offer(scene, frame)
            note_leavers(scene, frame)
            if mood == "opposed" and clause.past:
                note_refusal(scene, frame)

            backdate(scene, clause, start)
        note_clause(scene, clause, start)
        if _came_to_nothing(frame, own, mood):
            scene.unrealised.append(clause)
        for phrase in clause.phrases():
            if phrase not in scene.resolved:
                _mention_in_passing(scene, phrase)
        if self.depth < 30:
            self.depth += 1
            self._relatives(clause, start, "unreal" if own == "unreal" and clause.link in _UNREAL else "real")
            for inner in clause.complements:
                start_inner = len(scene.facts)
                inner_mood, inner_guess = governed_mood(frame, inner, own, guess)
                if inner.link in ("to", "that") and assent.is_met(self.clauses, clause):
                    inner_mood, inner_guess = "real", assent.GUESS
                self.clause(inner, inner_mood, guess=inner_guess)
                if clause.verb == "use" and inner_mood == "real" and not clause.objects:
                    end_former_state(scene, start_inner)
                if inner.link in ("after", "because", "when") or (
                    inner.link == "participle" and inner.perfect
                ):
                    self._move(start_inner, start)
            self.depth -= 1

    def _background(self, clause: Clause, mood: str) -> None:
        """Read "who had been in the shed" before its host, which may go on from it: "was no longer there"."""
        subject = clause.subject
        if subject is None or subject.form == "pronoun" or subject in self.scene.resolved or mood == "unreal":
            return
        for inner in subject.clauses:
            holding = frame_of(inner, self.scene.lexicon).kind in ("have", "carry") and not inner.links
            if (
                inner.past
                and (inner.perfect or holding or not (clause.past or clause.perfect))
                and inner.subject is subject
                and inner not in self._read_relatives
            ):
                self._read_relatives.add(inner)
                self.clause(inner, "real")
                self.scene.clause, self.scene.negated = clause, False
                mention(self.scene, resolve(self.scene, subject, "person"), SUBJECT)

    def _relatives(self, host: Clause, start: int, mood: str) -> None:
        scene = self.scene
        waiting, scene.relatives = scene.relatives, []
        state = scene.time, scene.context
        for phrase, inner in waiting:
            # Reading a relative clause may resolve its own noun again, and so queue it again.
            if inner in self._read_relatives:
                continue
            self._read_relatives.add(inner)
            begun = len(scene.facts)
            self.clause(inner, mood if inner.link == "restrictive" else "real")
            stative = frame_of(inner, scene.lexicon).kind in ("be", "stay", "have", "own", "belong")
            present_in_past = (
                host.past and not inner.past and not inner.perfect and inner.link != "participle"
            )
            earlier = (
                phrase is host.subject
                or inner.link == "restrictive"
                or (inner.past and (inner.perfect or not host.past))
                or (stative and inner.subject is phrase and not inner.times)
            )
            if earlier and not present_in_past and not inner.has_order("then"):
                self._move(begun, start)
                start += len(scene.facts) - begun
        scene.time, scene.context = state

    def _report(self, clause: Clause, reason: str) -> None:
        scene = self.scene
        for phrase in clause.phrases():
            _mention_in_passing(scene, phrase)
        names = [name for phrase in clause.phrases() for name in scene.resolved.get(phrase, ())]
        if clause.links or not names:
            names += [
                name for mention in scene.mentions if mention.role == SUBJECT for name in mention.names
            ][-2:] * bool(clause.links)
        scene.doubt(reason, names)
        scene.has_gap |= len(clause.skipped.split()) > 1


def _leaves(clause: Clause) -> bool:
    """A thing that is left behind "when" somebody goes is left before they go."""
    return any(part.verb in ("leave", "forget") for part in (clause, *clause.complements))


def _came_to_nothing(frame: Frame, own: str, mood: str) -> bool:
    """Whether the clause tells of something thwarted, or of no more than a step towards it before "but"."""
    if own == "thwarted":
        return not frame.clause.negated
    clause = frame.clause
    done = (clause.past or clause.perfect) and not (clause.negated or clause.qualities)
    return mood == "opposed" and done and frame.kind in ("", "other", "intend", "seek", "make")


def _mention_in_passing(scene: Scene, phrase: Phrase) -> None:
    """Resolve a phrase that gave no fact, for the relatives that it names and the pronouns to come."""
    if phrase.key != "it" or phrase is not scene.clause.subject or not scene.clause.complements:
        named = phrase.members[0].form == "name"
        setting = named and any(
            link.object is phrase
            and (
                link.preposition in _WITHIN
                or (link.preposition == "at" and scene.clause.verb not in NOT_THERE)
            )
            for link in scene.clause.links
        )
        resolve(scene, phrase, "place" if setting else "person" if named else "thing")
