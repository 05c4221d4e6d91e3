"""Counted things: whose stock a number comes from, and how many "the rest" is."""

from kg.facts import IN
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import VAGUE, Phrase

_GAINING_ANEW = ("catch", "land", "find", "pick", "collect", "win", "get", "bring")
_TAKING_FROM_A_HEAP = ("take", "eat", "pick", "grab", "remove", "drink", "steal", "borrow", "help")


def own_stock(scene: Scene, name: str, holder: str) -> str:
    """Where somebody's stock is: with them or, if they have none, in the one container of theirs with any."""
    world = scene.discourse.world
    if world.stocks.get((name, holder), (0,))[0] > 0:
        return holder
    theirs = [
        heap
        for heap in world.heaps.get(name, ())
        if scene.sort(heap) == "thing" and holder in (world.holder(heap), world.owners.get(heap))
    ]
    if not theirs and ((name, holder) not in world.stocks or scene.clause.verb == "unload"):
        # The skipper sells from the boat's catch.
        theirs = [
            heap
            for heap in world.heaps.get(name, ())
            if scene.cast[heap].noun == "vehicle"
            or (scene.clause.verb == "unload" and scene.sort(heap) == "thing")
        ]
    return theirs[0] if len(theirs) == 1 else holder


def all_of_it(scene: Scene, name: str, holder: str, theme: Phrase) -> int | None:
    """How many "the apples", "hers" or "half" is. "Some" is an unknown number, and is reported."""
    had = scene.discourse.world.stocks.get((name, own_stock(scene, name, holder)))
    definite = theme.determiner or theme.owner or theme.form == "pronoun" or theme.key == "half"
    if had is None or had[0] < 0 or theme.determiner in VAGUE or not definite:
        scene.doubt("it does not say how many", [name, holder])
        return None
    scene.note(name, had[1])
    habits = scene.discourse.habits
    if (
        (theme.key or theme.determiner) in ("them", "those", "these")
        and habits.stock == name
        and 0 < habits.last_amount < had[0]
        and any(fact.subject == name for fact in scene.facts)
    ):
        # "Bought two more and gave them to Kit".
        return habits.last_amount
    if theme.key == "rest":
        kept = (one for clause in scene.clauses if clause.verb == "keep" for one in clause.objects)
        return had[0] - sum(scene.amounts.get(one, 0) for one in kept)
    return had[0] // 2 if "half" in (theme.determiner, theme.key) else had[0]


def is_shared_out(scene: Scene, name: str) -> bool:
    """Whether a counted thing is in more than one place, so that no fact can place it as a whole."""
    return len(scene.discourse.world.heaps.get(name, ())) > 1


def stock_source(scene: Scene, frame: Frame, name: str, amount: int | None, takers: list[str]) -> str | None:
    """Whose stock "took two" or "bought three of them" comes from."""
    theme, clause = frame.theme, frame.clause
    if amount is None or theme is None:
        return None
    if (owner := (theme.of or theme).owner) is not None:
        return next((own_stock(scene, name, one) for one in scene.resolved.get(owner, [])), None)
    if theme.of is not None and theme.of.key in ("his", "hers", "theirs", "mine", "ours"):
        return next(iter(takers), None)
    world = scene.discourse.world
    heaps = [
        heap
        for heap in world.heaps.get(name, ())
        if heap not in takers and world.stocks[name, heap][0] >= amount
    ]
    partitive = theme.of is not None or (clause.passive and (not theme.words or frame.agent is None))
    if not partitive:
        if frame.kind == "buy":
            heaps = [
                heap
                for heap in heaps
                if (name, heap) in world.sellers or not (theme.words or theme.determiner)
            ]
            heaps = [heap for heap in heaps if (name, heap) in world.sellers] or heaps
        elif theme.determiner == "another" or clause.verb not in _TAKING_FROM_A_HEAP:
            return None
        else:
            lying = [heap for heap in heaps if scene.sort(heap) != "person"]
            # Whoever has handed some round eats their own, though the story did not count them.
            has_dealt = any(
                (name, one) in world.stocks for one in scene.resolved.get(frame.agent or theme, ())
            )
            heaps = (
                lying
                if lying or theme.words or clause.verb == "pick" or (frame.kind == "consume" and has_dealt)
                else heaps
            )
    if not heaps or (len(heaps) > 1 and not partitive):
        return None
    sure = partitive and len(heaps) == 1
    scene.note(heaps[0], world.stocks[name, heaps[0]][1][:1], f"they came from {heaps[0]}" * (not sure))
    return heaps[0]


def says_nothing_new(scene: Scene, name: str, holder: str) -> bool:
    """Whether "had none" or "had no others" is about the time before a stock that has been told already."""
    clause = scene.clause
    earlier = clause.has_order("earlier", "start") or clause.perfect or clause.link == "relative"
    besides = any(word.key in ("other", "others", "more") for part in clause.objects for word in part.words)
    told = (name, holder) in scene.discourse.world.stocks
    return besides or (told and (earlier or "before" in (*clause.particles, *clause.adverbs)))


def pay(scene: Scene, frame: Frame, buyer: str | None, seller: str | None, items: int) -> None:
    """Move the price of a sale of so many items, where the story counts the money of either side."""
    price = frame.clause.find("for", "at", "with")
    if price is None or scene.negated:
        return
    count = price.number or int(price.determiner in ("a", "an"))
    if not count:
        return
    scene.discourse.consulted = True
    count *= items if {"each", "apiece"} & {*frame.clause.adverbs} else 1
    stocks, noun = scene.discourse.world.stocks, (price.of or price).key
    if noun in ("", "them") and scene.discourse.habits.stock:
        noun = scene.cast[scene.discourse.habits.stock].head
    if noun not in scene.lexicon.classes["money"]:
        return
    for money in [entity.name for entity in scene.cast.alike(noun) if entity.counted]:
        purse, till = (own_stock(scene, money, side) if side else None for side in (buyer, seller))
        payer, payee = (side if (money, side) in stocks else None for side in (purse, till))
        if payer or payee:
            scene.state(money, IN, payee, "send", buyer, payer, amount=count)


def trace_sources(scene: Scene, start: int) -> None:
    """Check where the counted things in the facts from `start` on came from, against who had some."""
    if scene.discourse.plain:
        return
    world = scene.discourse.digest
    for index, fact in enumerate(scene.facts[start:], start):
        if not fact.amount or fact.action in ("be", "sell") or fact.negated:
            continue
        others = [
            heap for heap in world.heaps.get(fact.subject, ()) if heap not in (fact.object, fact.source)
        ]
        holder = (
            world.holder(fact.source)
            if fact.source and (fact.subject, fact.source) not in world.receipts
            else None
        )
        if holder in others:
            # Coins that fall out of Ola's pocket are Ola's coins.
            scene.facts[index] = fact._replace(source=holder)
        elif fact.source is None and others and _is_bare(scene):
            scene.doubt("it does not say whose they were", [fact.subject, *others])


def _is_bare(scene: Scene) -> bool:
    """Whether the clause has a number alone, as in "ran off with two", and not "two more"."""
    if scene.clause.verb in _GAINING_ANEW:
        return False
    return any(one.number and not (one.words or one.determiner or one.of) for one in scene.clause.phrases())
