"""What a story has revealed about where things are, and by which sentences."""

Why = int | tuple["Why", ...]
"""Sentence numbers, nested so that evidence can be joined without being copied."""


def sentences(why: Why) -> set[int]:
    """All the numbers in `why`."""
    found, seen, stack = set(), set(), [why]
    while stack:
        part = stack.pop()
        if isinstance(part, int):
            found.add(part)
        elif id(part) not in seen:
            seen.add(id(part))
            stack += part
    return found


class Site:
    """The place of one stay, as far as a listener can know it.

    Attributes:
        options: The places that it may be; empty if it may be any that is not `excluded`.
        shared: Whether something was handled there, so that news of the site is news of that thing too.
    """

    __slots__ = ("_same", "excluded", "options", "shared", "why")

    def __init__(self, options: tuple[str, ...] = (), excluded: tuple[str, ...] = (), why: Why = ()) -> None:
        self.options = options
        self.excluded = excluded
        self.why = why
        self.shared = False
        self._same: tuple[tuple[Site, Why], ...] = ()

    @property
    def place(self) -> str | None:
        """The place, if it is known."""
        return self.options[0] if len(self.options) == 1 else None

    @property
    def blank(self) -> bool:
        """Whether nothing at all is known."""
        return not self.options and not self.excluded

    def rules_out(self, place: str) -> bool:
        """Whether the site is known not to be this place."""
        return place not in self.options if self.options else place in self.excluded

    def meet(self, other: "Site", why: Why) -> None:
        """Note that the two sites are one place, so that what is ever known of one is known of both."""
        self.shared = other.shared = True
        if self is other or (self.place and other.place):
            return
        for source, target in ((self, other), (other, self)):
            if not source.place and not target.place:
                source._same += ((target, why),)
            target.learn(source, why)

    def learn(self, source: "Site", why: Why = ()) -> None:
        """Take on what is known of `source`, and pass it on to every site that is the same place."""
        news = [(self, source, why)]
        for site, origin, link in news:
            if site._narrow(origin, link):
                news += [(other, site, reason) for other, reason in site._same]

    def _narrow(self, source: "Site", link: Why) -> bool:
        if self.place:
            return False
        options = tuple(
            place
            for place in self.options or source.options
            if not self.rules_out(place) and not source.rules_out(place)
        )
        excluded = () if options else tuple(dict.fromkeys(self.excluded + source.excluded))
        if (options, excluded) == (self.options, self.excluded):
            return False
        self.options, self.excluded = options, excluded
        # What was known before stays in the evidence: even a vague sentence ended the stay before this one.
        self.why = (self.why, source.why, link)
        return True
