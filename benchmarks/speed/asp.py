"""The clingo peer: a story's facts and questions as one answer-set program, and its answers as labels."""

import re
from collections import defaultdict
from pathlib import Path

import clingo

from kg import questions as q
from kg.compounds import parts_of
from kg.readings import background
from kg.relations import COMPASS, DIRECTIONS, PICTURE

_PIECES = re.split(r"%% (\w+)\n", Path(__file__).with_name("babi.lp").read_text())
PARTS = dict(zip(_PIECES[1::2], _PIECES[2::2], strict=True))


def _plainest(question):
    """The first reading of a question, without the fallbacks that the reader wraps it in."""
    return next(part for part in parts_of(question) if type(part).__module__ == q.__name__)


class Program:
    """Everything but solving happens here, and is not timed."""

    def __init__(self, story):
        self.questions = [_plainest(asked.question) for asked in story.questions]
        self.names, self._numbers, self._lines, self._parts, self._clock = [], {}, [], {}, 0
        starts = {}
        timelines = [story.timeline(asked.facts) for asked in story.questions]
        for index, (asked, timeline) in enumerate(zip(story.questions, timelines, strict=True)):
            if timeline not in starts:
                starts[timeline] = self._clock
                self._view = self._clock
                self._state(story, timeline.facts)
            self._view = starts[timeline]
            self._ask(index, self.questions[index], starts[timeline] + asked.facts)
        rules = "".join(PARTS[part] for part in self._parts)
        used = [line for line in self._lines if re.search(rf"\b{line.partition('(')[0]}\(", rules)]
        self.text = rules + "".join(used) + "#show ans/2."

    def solve(self):
        control = clingo.Control(["--warn=none"])
        control.add("base", [], self.text)
        control.ground([("base", [])])
        shown = []
        control.solve(on_model=lambda model: shown.extend(model.symbols(shown=True)))
        return shown

    def answers(self, shown):
        values = defaultdict(list)
        for symbol in shown:
            values[symbol.arguments[0].number].append(symbol.arguments[1])
        return [self._word(question, values[index]) for index, question in enumerate(self.questions)]

    def _term(self, name):
        if name is None:
            return "any"
        if (self._view, name) not in self._numbers:
            self._numbers[self._view, name] = len(self.names)
            self.names.append(name)
        return self._numbers[self._view, name]

    def _say(self, predicate, *terms):
        terms = [term if isinstance(term, int) else self._term(term) for term in terms]
        self._lines.append(f"{predicate}({','.join(map(str, terms))}).")

    def _state(self, story, facts):
        say = self._say
        for time, fact in enumerate(facts, self._clock):
            subject, relation, object_ = fact[:3]
            if fact.options:
                for option in (object_, *fact.options):
                    say("either", subject, option, time)
            elif relation in ("in", "with"):
                say(
                    "absent" if fact.negated else "put" if relation == "in" else "drop",
                    subject,
                    object_,
                    time,
                )
                if fact.action == "give":
                    say("gave", subject, fact.agent, object_, time)
            elif relation in DIRECTIONS:
                say("lies", subject, object_, *DIRECTIONS[relation])
            elif relation == "is a":
                say("kind", subject, object_, time)
            elif relation in ("is", "bigger than"):
                say(relation.split()[0], subject, object_)
        for rule in story.rules:
            say("afraid", rule.body[0].object, rule.head.object)
        for name, sort in story.sorts.items():
            if sort == "place":
                say("place", name)
        for state in {fact.object for fact in facts} & background("motives")["destinations"].keys():
            say("wants", state, background("motives")["destinations"][state])
        self._clock += len(facts) + 1
        say("last", self._clock - 1)

    def _ask(self, index, question, now):
        def ask(parts, predicate, *terms):
            self._parts.update(dict.fromkeys(parts.split()))
            self._say(predicate, index, *terms)

        match question:
            case q.WhereIs(subject):
                ask("places", "where", subject, now)
            case q.AdjacentStop(subject, place):
                ask("places before", "before", subject, place, now)
            case q.IsIn(subject, container):
                ask("places is_in", "is_in", subject, container, now)
            case q.Contents(container):
                ask("places holds", "holds", container, now)
            case q.WhoDid(event, role):
                ask("gifts", "gift", event.subject, event.agent, event.object, now)
                self._lines[-1] = self._lines[-1].replace(",", f",{role},", 1)
            case q.Neighbour(relation, other, converse):
                ask("map", "next", other, *[-step if converse else step for step in DIRECTIONS[relation]])
            case q.LiesToward(subject, _, other) | q.Bearing(subject, other):
                ask("map grid", "offset", subject, other)
            case q.Directions(stops):
                ask("map route", "route", *stops)
            case q.Compare(subject, _, other):
                ask("sizes", "compare", subject, other)
            case q.Fill(atom):
                ask("fears", "fear", atom.subject)
            case q.Attribute(subject):
                ask("colours", "colour", subject)
            case q.Why(event):
                ask("motives", "why", event.subject if "go" in event.actions else event.agent or event.object)
            case q.WhereNext(subject):
                ask("motives", "will", subject)

    def _word(self, question, values):
        if isinstance(question, q.Contents) and question.count:
            return str(len(values) or "none")
        if not values:
            return "nothing" if isinstance(question, q.Contents) else "unknown"
        if not isinstance(question, q.LiesToward | q.Bearing | q.Directions):
            return ",".join(
                self.names[v.number] if v.type == clingo.SymbolType.Number else v.name for v in values
            )
        steps = sorted(tuple(part.number for part in value.arguments) for value in values)
        signs = [tuple((n > 0) - (n < 0) for n in step[-2:]) for step in steps]
        if isinstance(question, q.LiesToward):
            wanted = DIRECTIONS[question.direction]
            return "yes" if signs[0][0] * wanted[0] + signs[0][1] * wanted[1] > 0 else "no"
        words = {
            step: name.removesuffix(" of")
            for name, step in (PICTURE if isinstance(question, q.Bearing) else COMPASS).items()
        }
        return ",".join(words.get(sign, "overlap") for sign in signs)
