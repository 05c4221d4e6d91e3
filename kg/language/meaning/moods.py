"""Whether what a clause tells of happened: its modal, its adverbs and the verb that governs it."""

from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Clause, Phrase

_FACTIVE = (
    *("clear", "obvious", "evident", "apparent", "true", "glad", "pleased", "sorry", "aware", "known"),
    "plain",
)
_PLACING = ("be", "go", "ride", "enter", "leave", "take", "give", "carry", "lead", "drop")
_HABITUAL = frozenset(
    ["usually", "often", "sometimes", "rarely", "seldom", "normally", "occasionally", "generally"]
)
_REPORTING = (
    *("say", "tell", "announce", "report", "mention", "explain", "state", "hear", "record", "write", "read"),
    *("add", "reply", "point", "whisper", "shout"),
)
_GLAD = (
    *("glad", "pleased", "delighted", "relieved", "surprised", "lucky", "sorry", "able", "quick", "first"),
    "last",
)
_MEANT = (
    *("mean", "plan", "intend", "try", "attempt", "suppose", "hope", "want", "think", "consider", "tempt"),
    *("offer", "promise", "threaten", "long", "expect"),
)


def own_mood(frame: Frame, mood: str, guess: str) -> tuple[str, str]:
    """Whether the clause happened, given its modal and adverbs."""
    clause = frame.clause
    if (
        mood == "unreal"
        and clause.link == "that"
        and clause.modal == "should"
        and clause.perfect
        and not clause.negated
    ):
        return "thwarted", guess
    if mood in ("unreal", "thwarted", "alternative"):
        return mood, guess
    if clause.subject is None and clause.link == "participle":
        return "unreal", guess
    if _is_not_one_occasion(frame):
        return "unreal", guess
    if clause.find("according to"):
        guess = guess or "what is reported is true"
    is_bound_for = clause.verb in ("set", "start", "head", "leave", "make") and frame.kind in ("go", "leave")
    if is_bound_for and mood == "opposed" and frame.links("for"):
        guess = guess or "whoever set out for a place got there"
    if "almost" in clause.adverbs and (
        frame.kind != "be" or (frame.links("at", "to") and not (clause.qualities or clause.objects))
    ):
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


def _is_not_one_occasion(frame: Frame) -> bool:
    """Whether a move is a habit, a plan for tomorrow, or a dream."""
    clause = frame.clause
    if any(link.object and link.object.key in ("dream", "imagination", "daydream") for link in clause.links):
        return True
    if frame.kind not in _PLACING or (frame.kind == "be" and not clause.links):
        return False
    ahead = not clause.past and any(
        (time.day or 0) > 0 or time.week > 0 or time.words.lower() in ("next week", "next month", "next year")
        for time in clause.times
    )
    recurring = any(
        time.words.lower().startswith(("every", "each"))
        or (time.words.endswith("days") and "on" in time.words.lower().split())
        for time in clause.times
    )
    return ahead or recurring or (not clause.past and not _HABITUAL.isdisjoint(clause.adverbs))


def governed_mood(frame: Frame, inner: Clause, mood: str, guess: str) -> tuple[str, str]:
    """Whether a clause that the verb governs happened: "managed to", "refused to", "said that"."""
    clause, kind = frame.clause, frame.kind
    verb = clause.verb
    if verb == "come" and inner.link == "near" and mood != "unreal":
        return "thwarted", guess
    pondered = (
        (verb in ("think", "talk", "dream", "speak", "toy", "be") or (verb == "have" and mood == "opposed"))
        and inner.link in ("of", "about", "with")
        and clause.past
    )
    if mood not in ("unreal", "alternative") and (
        pondered
        or inner.link in ("against", "out of")
        or (inner.link == "from" and verb in ("stop", "prevent", "keep") and not clause.negated)
    ):
        return "thwarted", guess
    if mood in ("unreal", "alternative") or inner.link in (
        *("whether", "about", "of", "for", "from", "on", "in", "like"),
    ):
        return "unreal", guess
    if inner.link in ("because", "when", "after", "before") and mood != "thwarted":
        return "real", ""
    if (
        verb in ("remember", "recall", "imagine", "picture")
        and inner.link == "participle"
        and not inner.objects
    ):
        # Where somebody remembers being is not where they are.
        return "unreal", guess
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
        # "So heavy that she stayed", and "clear that she had stayed".
        result = (
            verb == "be" and clause.past and inner.past and clause.subject and clause.subject.noun != "person"
        )
        result = result and clause.subject and clause.subject.form == "noun"
        if result or any(quality.adjective in _FACTIVE for quality in clause.qualities):
            return "real", guess
        if (
            any(
                quality.adjective in ("certain", "sure", "positive", "convinced", "adamant")
                for quality in clause.qualities
            )
            and mood != "opposed"
            and not inner.modal
        ):
            return "real", "whoever is sure is right"
        if kind == "know" or verb in (
            *("find", "make", "let", "help", "watch", "turn", "remember", "learn", "forget", "admit"),
        ):
            return "real", guess
        hearsay = verb in _REPORTING and mood != "opposed"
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
    if (
        clause.past
        and not denied
        and inner.link == "to"
        and any(quality.adjective in _GLAD for quality in clause.qualities)
    ):
        return "real", guess
    if verb == "use" and not clause.objects:
        held = inner.verb == "have" and all(
            one.determiner == "the" or one.key == "it" for one in inner.objects
        )
        lay = not (inner.qualities or inner.objects) and (
            inner.verb in ("be", "stand", "hang", "sit")
            or (inner.verb == "live" and _is_thing(clause.subject))
        )
        return "real" if (held or lay) and not denied else "unreal", guess
    if (
        kind == "manage"
        or (verb == "make" and clause.passive)
        or (verb == "get" and clause.past and inner.link == "to" and inner.subject in clause.objects[:1])
        or verb in (*("begin", "start", "continue", "keep", "end", "turn", "use", "seem", "appear"),)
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
    if verb == "stop" and inner.link == "to" and clause.past and not denied and mood != "opposed":
        return "real", guess or f"'{inner.verb}' was done as planned"
    if (
        kind in ("go", "ride", "enter")
        and not denied
        and inner.verb in ("join", "meet", "visit", "sit", "stand", "wait", "hide")
        and (clause.past or not clause.links)
    ):
        return "real", guess
    if kind in ("go", "ride") and not denied and mood != "opposed" and not clause.links and inner.links:
        return "real", f"'{inner.verb}' was done as planned"
    return "unreal", guess


def _is_thing(phrase: Phrase | None) -> bool:
    return phrase is not None and (phrase.key == "it" or phrase.noun in ("thing", "container", "furniture"))
