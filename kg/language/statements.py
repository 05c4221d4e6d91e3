"""A sentence's clauses to facts: which of them happened, when, in what order and why."""

from dataclasses import replace

from kg.language import generics
from kg.language.atoms import Bindings
from kg.language.clauses import COORDINATING
from kg.language.frames import Frame, frame_of
from kg.language.parsing import Analysis
from kg.language.pronouns import GENDERS, PLURAL
from kg.language.reference import resolve
from kg.language.scene import SUBJECT, Scene
from kg.language.syntax import Clause, Heading, Link, Phrase
from kg.language.tenses import backdate, set_time
from kg.language.verbs import note_refusal, note_replacement, note_search, read_event

_UNREAL = (
    "command",
    "if",
    "or if",
    "even if",
    "unless",
    "whether",
    "as if",
    "in case",
    "only if",
    "whenever",
    "so that",
    "instead of",
)
_HAPPENS_FIRST = ("after", "because", "since", "once", "when", "as", "while", "although")
_MOVING_THINGS = ("take", "give", "lend", "send", "put", "drop", "throw", "carry", "lead", "leave", "sell")
_FACTIVE = (
    "clear",
    "obvious",
    "evident",
    "apparent",
    "true",
    "glad",
    "pleased",
    "sorry",
    "aware",
    "known",
    "plain",
)
_MEANT = (
    "mean",
    "plan",
    "intend",
    "try",
    "attempt",
    "suppose",
    "hope",
    "want",
    "think",
    "consider",
    "tempt",
    "offer",
    "promise",
    "threaten",
    "long",
    "expect",
)
_FETCHING = ("take", "seek", "buy", "carry")
_NOT_DONE = "it did not happen, since the story says only that it nearly did or was meant to"


def read_statement(scene: Scene, analysis: Analysis) -> None:
    """Gather the facts and rules of a sentence in the scene."""
    clauses = analysis.clauses
    scene.is_bare = (
        len(analysis.words) < 13
        and len(clauses) == 1
        and clauses[0].link == ""
        and all(word.tag != "quote" for word in analysis.words)
    )
    for figure, relation, landmark, distance in analysis.placings or ():
        sort = (
            "place"
            if relation.startswith(("north", "south", "east", "west")) and len(figure.text) > 1
            else "thing"
        )
        scene.clause = Clause(subject=figure, verb="be", links=(Link("", landmark, Heading(0, 0)),))
        for subject in resolve(scene, figure, sort):
            for other in resolve(scene, landmark, sort, barred=(subject,)):
                scene.state(subject, relation, other, amount=distance)
    if _gives_directions(scene, clauses):
        return
    conditional = generics.is_conditional(clauses)
    if not (conditional and generics.read_conditional(scene, clauses)):
        _Sentence(scene, clauses, conditional).read()
        timeless = conditional and not any(
            clause.past or clause.modal or clause.link == "command" for clause in clauses
        )
        if timeless and not any(
            clause.subject and clause.subject.key in ("you", "i", "we") for clause in clauses
        ):
            scene.doubt("its 'if' could not be read as a rule", [])
    if scene.has_gap:
        # Where the parse broke down, the rest of the sentence may have been misread too.
        scene.doubt("", [name for mention in scene.mentions for name in mention.names])
    if scene.rules:
        generics.note_kinds(scene)


def _gives_directions(scene: Scene, clauses: list[Clause]) -> bool:
    """Read "If you go north from the mill, you come to the inn" as where the inn is."""
    steps = [*clauses, *(clauses[0].complements if clauses else ())]
    if len(steps) != 2 or any(clause.subject is not None and clause.subject.key != "you" for clause in steps):
        return False
    way, arrival = steps
    headings = [link for link in way.links if link.heading is not None]
    goal = arrival.find("to", "at") or next(iter(arrival.objects), None)
    if (
        not headings
        or goal is None
        or arrival.verb not in ("come", "reach", "get", "find", "arrive", "be", "see", "hit")
    ):
        return False
    link = Link("", headings[0].object or way.find("from"), headings[0].heading)
    scene.clause = Clause(subject=goal, verb="be", links=(link,))
    read_event(scene, frame_of(scene.clause, scene.lexicon))
    return True


class _Sentence:
    """Reads clauses in the order of telling, and files their facts in the order of time."""

    def __init__(self, scene: Scene, clauses: list[Clause], conditional: bool) -> None:
        self.scene = scene
        self.clauses = clauses
        self.conditional = conditional
        self.depth = 0

    def read(self) -> None:
        scene, bindings = self.scene, Bindings()
        host = 0
        postponed: tuple[int, int] | None = None
        for position, clause in enumerate(self.clauses):
            start = len(scene.facts)
            clause = self._echoed(position)
            if clause.fronted and position == 0:
                self._look_ahead(clause)
            if generics.is_generic(scene, clause):
                scene.clause = clause
                generics.read_generic(
                    scene, clause, bindings, [other for other in self.clauses if other.link == "unless"]
                )
            else:
                self.clause(clause, self._mood(position), self._reason(position))
            if clause.fronted:
                postponed = (start, len(scene.facts)) if clause.link in ("before", "until") else postponed
            elif clause.link in COORDINATING:
                host = start
                if postponed is not None:
                    self._move(start, postponed[0])
                    host, postponed = postponed[0], None
            elif self._comes_first(clause) and not (
                clause.link == "when" and position and self.clauses[position - 1].verb in ("leave", "forget")
            ):
                self._move(start, host)

    def _echoed(self, position: int) -> Clause:
        """The clause, with a predicate that it leaves out filled in: "Kit is too", "but Ola didn't"."""
        clause, scene = self.clauses[position], self.scene
        same = len(clause.objects) == 1 and clause.objects[0].key == "same" or "likewise" in clause.adverbs
        empty = not (
            clause.links or clause.qualities or clause.complements or clause.particles or clause.existential
        )
        if (
            clause.verb not in ("be", "do", "have")
            or not empty
            or (clause.objects and not same)
            or clause.subject is None
        ):
            return clause
        if (
            clause.link not in COORDINATING
            or "there" in clause.adverbs
            or any(time.is_dated for time in clause.times)
            or not (same or clause.negated or {"too", "also"} & {*clause.adverbs})
        ):
            return clause
        earlier = self.clauses[:position]
        if not earlier and scene.discourse.recent:
            number = scene.discourse.recent[-1][0]
            earlier = scene.discourse.analyser.statement(scene.story.sentences.get(number, "")).clauses
            for name in resolve(scene, clause.subject, "person", role=SUBJECT):
                scene.note(name, (number,))
        scene.discourse.consulted = True
        model = next(
            (other for other in reversed(earlier) if other.verb and other.link in COORDINATING), None
        )
        if (
            model is None
            or (model.verb == "be" or model.progressive or model.passive) != (clause.verb == "be")
            and clause.verb != "have"
        ):
            return clause
        return replace(
            model, link=clause.link, subject=clause.subject, negated=clause.negated, times=clause.times
        )

    def _comes_first(self, clause: Clause) -> bool:
        if clause.link == "participle":
            return clause.perfect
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
        if clause.link in ("instead of", "without"):
            return "thwarted"
        if clause.link in _UNREAL or (self.conditional and (clause.modal or not clause.past)):
            return "thwarted" if clause.modal and clause.perfect and not clause.negated else "unreal"
        if clause.link == "or" or any(
            other.link == "or" for other in self.clauses[position + 1 : position + 2]
        ):
            return "alternative"
        return (
            "opposed"
            if any(other.link in ("but", "yet") for other in self.clauses[position + 1 : position + 4])
            else "real"
        )

    def _reason(self, position: int) -> str:
        """The motive that the clauses beside this one give for it."""
        clauses = self.clauses
        clause = clauses[position]
        if len(clauses) == 1 or clause.link not in COORDINATING or clause.negated:
            return ""
        after = clauses[position + 1] if position + 1 < len(clauses) else None
        before = clauses[position - 1] if position else None
        if after is not None and after.link in ("because", "since", "as") and not after.fronted:
            return self._motive(after, True)
        if before is not None and (
            clause.link == "so" or (before.fronted and before.link in ("because", "since", "as"))
        ):
            return self._motive(before, True)
        first = clauses[0]
        if (
            position > 1
            and first.link == "participle"
            and first.subject is clause.subject
            and (motive := self._motive(first, False))
        ):
            return motive
        if (
            before is not None
            and before.subject is clause.subject
            and (clause.link == "and" or before.link == "participle")
        ):
            return self._motive(before, False)
        return ""

    def _motive(self, clause: Clause, causal: bool) -> str:
        """A state or a want, in a word or two: "hungry", "spanner"."""
        kind = frame_of(clause, self.scene.lexicon).kind
        if (
            clause.qualities
            and not clause.negated
            and kind in ("be", "seem", "take")
            and not clause.qualities[0].degree
        ):
            return (
                clause.qualities[0].text.lower()
                if not clause.qualities[0].preposition
                else clause.qualities[0].text
            )
        wanted = next(iter(clause.objects), None) or clause.find("for")
        if (
            wanted is not None
            and wanted.form != "pronoun"
            and (kind == "seek" or (causal and clause.verb in ("forget", "lose", "leave")))
        ):
            return " and ".join(part.text for part in wanted.members)
        if kind == "have" and wanted is not None and wanted.noun == "abstract" and not clause.negated:
            return wanted.key
        if clause.complements and kind in ("seek", "intend", "have", "know"):
            return self._purpose(clause) or self._motive(clause.complements[0], causal)
        if causal and not clause.negated and clause.words:
            return (
                clause.words[-1].text
                if clause.passive or (not clause.objects and not clause.links)
                else " ".join(word.text for word in clause.words)
            )
        return ""

    def _purpose(self, clause: Clause) -> str:
        """What somebody goes for: "to fetch a blanket", "for some logs"."""
        for inner in clause.complements:
            if inner.link == "because":
                return self._motive(inner, True)
            if inner.link == "to":
                wanted = next(iter(inner.objects), None) or inner.find("for")
                if wanted is not None and frame_of(inner, self.scene.lexicon).kind in _FETCHING:
                    return self._wanted(wanted)
                return " ".join(word.text for word in inner.words)
        wanted = clause.find("in search of") or (clause.find("for") if len(clause.links) > 1 else None)
        return self._wanted(wanted) if wanted is not None else ""

    def _wanted(self, phrase: Phrase) -> str:
        if phrase.form == "pronoun":
            return " and ".join(resolve(self.scene, phrase, "thing", "movable"))
        return " and ".join(
            part.text + (f" of {part.of.text}" if part.of and part.of.words else "")
            for part in phrase.members
        )

    def clause(self, clause: Clause, mood: str, reason: str = "", guess: str = "") -> None:
        """Read a clause, then the relative clauses in it, then the clauses that it governs."""
        scene = self.scene
        frame = frame_of(clause, scene.lexicon)
        scene.clause, scene.clause_number = clause, scene.clause_number + 1
        start = len(scene.facts)
        own, guess = _own_mood(frame, mood, guess)
        scene.negated, scene.guess = (
            clause.negated or own == "thwarted",
            _NOT_DONE if own == "thwarted" else guess,
        )
        set_time(scene, clause, real=own not in ("unreal", "alternative"))
        moves = frame.kind in ("go", "ride", "enter", "leave", "take", "carry", "give", "buy", "put")
        if (
            clause.subject is not None
            and clause.subject.clauses
            and not reason
            and frame.kind in ("go", "enter")
        ):
            reason = next(filter(None, (self._motive(inner, False) for inner in clause.subject.clauses)), "")
        scene.reason = reason or (
            self._purpose(clause) if moves and (clause.complements or len(clause.links) > 1) else ""
        )
        if not clause.verb:
            self._report(clause, f"it stops at '{clause.skipped[:60]}'")
        elif own == "alternative":
            self._report(clause, "it gives alternatives")
        elif own != "unreal" and not (own == "thwarted" and clause.negated):
            read_event(scene, frame)
            self._check_effect(frame, start)
            note_search(scene, frame, self.clauses)
            note_replacement(scene, frame, self.clauses)
            if mood == "opposed" and clause.past:
                note_refusal(scene, frame)
            self._check_subject(clause, frame)
            backdate(scene, clause, start)
        for phrase in clause.phrases():
            if phrase not in scene.resolved:
                _mention_in_passing(scene, phrase)
        if self.depth < 30:
            self.depth += 1
            self._relatives(clause, start, "unreal" if own == "unreal" and clause.link in _UNREAL else "real")
            for inner in clause.complements:
                start_inner = len(scene.facts)
                inner_mood, inner_guess = _governed_mood(frame, inner, own, guess)
                self.clause(inner, inner_mood, guess=inner_guess)
                if inner.link in ("after", "because", "when") or (
                    inner.link == "participle" and inner.perfect
                ):
                    self._move(start_inner, start)
            self.depth -= 1

    def _check_effect(self, frame: Frame, start: int) -> None:
        """Report a verb of moving things that moved nothing, although its object is placed somewhere."""
        scene, theme = self.scene, frame.theme
        spots = [
            link.object
            for link in frame.links("in", "at", "on", "inside")
            if link.object and link.object.noun == "place"
        ]
        if (
            frame.kind in ("be", "stay")
            and spots
            and frame.clause.verb != "live"
            and len(scene.facts) == start
        ):
            scene.doubt(
                f"it is not clear who or what is in the {spots[0].text}", resolve(scene, frame.clause.subject)
            )
        if frame.kind not in _MOVING_THINGS or theme is None or scene.negated or not frame.clause.links:
            return
        if not any(
            fact.relation not in (frame.clause.verb, "belongs to", "is") for fact in scene.facts[start:]
        ):
            placed = [name for name in resolve(scene, theme) if name in scene.discourse.world.placings]
            if placed:
                scene.doubt(f"it is not clear what '{frame.clause.verb}' does here", placed)

    def _check_subject(self, clause: Clause, frame: Frame) -> None:
        """Report an event whose pronoun subject points to nobody."""
        subject, scene = clause.subject, self.scene
        pronoun = (
            subject is not None
            and subject.form == "pronoun"
            and (subject.key in GENDERS or subject.key in PLURAL)
        )
        if (
            subject is not None
            and pronoun
            and not resolve(scene, subject)
            and frame.kind not in ("other", "say")
        ):
            scene.doubt(f"it is not clear who '{subject.text}' is", [])

    def _relatives(self, host: Clause, start: int, mood: str) -> None:
        scene = self.scene
        waiting, scene.relatives = scene.relatives, []
        state = scene.time, scene.context
        for phrase, inner in waiting:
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


def _mention_in_passing(scene: Scene, phrase: Phrase) -> None:
    """Resolve a phrase that gave no fact, for the relatives that it names and the pronouns to come."""
    if phrase.key != "it" or phrase is not scene.clause.subject or not scene.clause.complements:
        resolve(scene, phrase, "person" if phrase.members[0].form == "name" else "thing")


def _own_mood(frame: Frame, mood: str, guess: str) -> tuple[str, str]:
    """Whether the clause happened, given its modal and adverbs."""
    clause = frame.clause
    if mood in ("unreal", "thwarted", "alternative"):
        return mood, guess
    if clause.subject is None and clause.link == "participle":
        return "unreal", guess
    if "almost" in clause.adverbs and frame.kind != "be":
        return "thwarted", guess
    if (
        clause.verb == "be"
        and not clause.negated
        and clause.modal in ("must", "might", "may", "could", "should", "will")
        and any(link.object and link.object.either for link in clause.links)
    ):
        return mood, guess or "it is in one of the places named" * (clause.modal != "must")
    if clause.modal == "must" or "perhaps" in clause.adverbs:
        certain = clause.modal == "must" and (clause.perfect or clause.verb == "be")
        return (mood, "what is likely is so") if certain or not clause.modal else ("unreal", guess)
    if clause.modal in ("would", "should", "could", "might") and clause.perfect and not clause.negated:
        return "thwarted" if clause.modal in ("would", "should") or mood == "opposed" else "unreal", guess
    directs = clause.subject is not None and clause.subject.key == "you" and clause.verb in ("find", "see")
    if (
        clause.modal == "can"
        or directs
        or (clause.modal in ("could", "would") and clause.negated and clause.verb != "be")
    ):
        return mood, guess
    return "unreal" if clause.modal else mood, guess


def _governed_mood(frame: Frame, inner: Clause, mood: str, guess: str) -> tuple[str, str]:
    """Whether a clause that the verb governs happened: "managed to", "refused to", "said that"."""
    clause, kind = frame.clause, frame.kind
    verb = clause.verb
    pondered = (
        (verb in ("think", "talk", "dream", "speak", "toy", "be") or (verb == "have" and mood == "opposed"))
        and inner.link in ("of", "about", "with")
        and clause.past
    )
    if mood not in ("unreal", "alternative") and (
        pondered or (inner.link == "from" and verb in ("stop", "prevent", "keep") and not clause.negated)
    ):
        return "thwarted", guess
    if mood in ("unreal", "alternative") or inner.link in (
        "whether",
        "about",
        "of",
        "for",
        "from",
        "on",
        "in",
    ):
        return "unreal", guess
    if inner.link in ("because", "when", "after", "before") and mood != "thwarted":
        return "real", ""
    if inner.link in ("without", "instead of"):
        return "thwarted", guess
    if inner.link == "that":
        if (clause.negated and kind != "know") or mood == "thwarted":
            return "unreal", guess
        if mood == "opposed" and inner.modal and clause.past and not inner.negated:
            return "thwarted", guess
        if verb == "be" and not clause.qualities and clause.subject is not None:
            return "real", guess or "what is said is true" * (
                clause.subject.key not in ("truth", "fact", "result", "upshot", "trouble", "problem")
            )
        if any(quality.adjective in _FACTIVE for quality in clause.qualities):
            return "real", guess
        if kind == "know" or verb in (
            "find",
            "make",
            "let",
            "help",
            "watch",
            "turn",
            "remember",
            "learn",
            "forget",
            "admit",
        ):
            return "real", guess
        hearsay = (
            verb in ("say", "tell", "announce", "report", "mention", "explain", "state", "hear")
            and mood != "opposed"
        )
        return ("real", "what was said is true") if hearsay else ("unreal", guess)
    denied = clause.negated or mood == "thwarted"
    if (
        inner.link == "to"
        and not denied
        and (
            verb == "prove"
            or (clause.passive and (kind in ("know", "say") or verb == "find"))
            or any(quality.adjective == "known" for quality in clause.qualities)
        )
    ):
        return "real", guess or "what is believed is so" * (kind == "say")
    if (
        kind == "fail"
        or verb == "forget"
        or any(quality.adjective == "unable" for quality in clause.qualities)
    ):
        return "unreal" if denied else "thwarted", guess
    if kind == "manage" or verb in (
        "begin",
        "start",
        "continue",
        "keep",
        "end",
        "turn",
        "use",
        "seem",
        "appear",
    ):
        return (
            "thwarted" if verb not in ("seem", "appear", "use") else "unreal"
        ) if denied else "real", guess or "it is as it seems" * (verb in ("seem", "appear"))
    if inner.link != "to" and kind not in ("intend", "seek"):
        return "unreal" if denied else "real", guess
    if (
        verb == "be"
        and inner.link == "to"
        and clause.past
        and not (clause.qualities or clause.links or clause.objects)
    ):
        return "thwarted" if inner.perfect or mood == "opposed" else "unreal", guess
    if verb in ("decide", "agree", "choose", "have", "get") and clause.past and not denied:
        return ("thwarted", guess) if mood == "opposed" else ("real", f"'{verb}' was followed by doing so")
    if kind in ("intend", "seek") and (clause.past or clause.perfect):
        meant = verb in _MEANT
        return "thwarted" if mood == "opposed" or meant or (
            denied and verb in ("dare", "allow")
        ) else "unreal", guess
    if mood == "opposed" and clause.past and inner.link == "to" and not denied:
        return "thwarted", guess
    if (
        kind in ("go", "ride")
        and not denied
        and inner.verb in ("join", "meet", "visit", "sit", "stand", "wait", "hide")
        and (clause.past or not clause.links)
    ):
        return "real", guess
    if kind in ("go", "ride") and not denied and mood != "opposed" and not clause.links and inner.links:
        return "real", f"'{inner.verb}' was done as planned"
    return "unreal", guess
