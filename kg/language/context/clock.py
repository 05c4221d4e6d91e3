"""The story's clock: time words to minutes, and the time that an undated sentence inherits."""

from kg.facts import UNTIMED, Fact, Time
from kg.language.grammar.syntax import TimeWords
from kg.language.grammar.time_words import DAY, SAME_MONTH

_MONTH = 31 * DAY
YEAR = 12 * _MONTH
_YEAR_OF_DAYS = 365 * DAY
_LAST_YEAR = 3000
# A story seldom says how its weekdays or months lie to "today", so they go in a past week or year.
_MONDAY = -16 * DAY
_JANUARY = -3 * YEAR


class Clock:
    """Minutes from the start of "today", shifted so that the undated facts at 0 fall in the right place.

    Attributes:
        now: The time that the telling has reached.
        sentences: The sentences that fix that time.
        latest: The latest time told so far.
        present_then: The entities in the sentence that dated `now`.
        named: The time that was named last, even if nothing happened then.
        last_told: The time of the latest fact about each entity.
    """

    __slots__ = (
        "_follows_facts",
        "_has_hours",
        "_has_months",
        "_is_last_year",
        "_january",
        "_monday",
        "_origin",
        "_was_evening",
        "_weekdays",
        "last_told",
        "latest",
        "named",
        "now",
        "present_then",
        "running",
        "sentences",
    )

    def __init__(self) -> None:
        self.running = False
        self.now = self.named = UNTIMED
        self.latest = UNTIMED
        self.sentences: tuple[int, ...] = ()
        self.present_then: set[str] = set()
        self.last_told: dict[str, float] = {}
        self._follows_facts = self._was_evening = self._has_hours = False
        self._has_months = self._is_last_year = False
        self._origin = 0.0
        self._monday = _MONDAY
        self._january = _JANUARY
        self._weekdays: dict[int, float] = {}

    def start(self, words: TimeWords, after_present: bool, after_now: bool, *, follows: bool) -> None:
        """Place the story's first date among the undated facts before it.

        "Today" and "yesterday" lie before a fact in the present tense. Any other date goes on from there.
        With `follows`, so do they.
        """
        self._follows_facts = True
        if (words.week < 0 and words.weekday is None and not (after_present or after_now)) or (
            follows and (words.day or 0) < 0
        ):
            self._origin = 2 * YEAR
        elif words.day is not None or (words.shift or 0) < 0 or after_now:
            self._origin = -DAY * (after_present or after_now)
        elif words.year is not None:
            self._origin = _LAST_YEAR * YEAR
        elif words.month is not None:
            self._origin = -_JANUARY + YEAR
        elif words.weekday is not None:
            self._origin = -_MONDAY + 7 * DAY

    def today_is(self, weekday: int) -> None:
        """Tie the weekdays to "today"."""
        if not self._weekdays:
            self._monday = -weekday * DAY

    def locate(self, words: TimeWords, *, onward: bool = False) -> tuple[Time, bool]:
        """When the words point to, and whether that depends on the time reached.

        With `onward`, the story says that this comes later than what it has told.
        """
        # What came "then" is a fraction of a minute later, which no reckoning should carry on.
        current = self.now.clock // 1 - self._origin
        # Midnight ends the day that the story has been telling of.
        today = (
            (current - (self._was_evening and not self.now.span) / 60) // DAY * DAY if self.running else 0.0
        )
        start, span = self._stretch(words, current, today, onward)
        relative = words.shift is not None or (
            words.day is words.weekday is words.month is words.year is None
        )
        if words.minute is not None and span <= DAY:
            day = start // DAY * DAY
            if relative and words.shift is None and self.running and not words.span:
                day += self._across_midnight(words, current - today)
            start, span = day + self._minute(words, current - day), words.span
            overnight = current - today >= 21 * 60 and words.span and words.minute < 12 * 60
            if (
                relative
                and words.shift is None
                and self.running
                and start + span < current
                and (onward or overnight)
            ):
                start += DAY
        if words.edge in ("before", "until", "after"):
            start, span = (start + span + 1 if words.edge == "after" else start - 1), 0.0
        return Time(start + self._origin, span, words.words), relative and self.running

    def _stretch(self, words: TimeWords, current: float, today: float, onward: bool) -> tuple[float, float]:
        if words.month == SAME_MONTH:
            return current // _MONTH * _MONTH + ((words.date or 1) - 1) * DAY, DAY
        if words.year is not None or words.month is not None:
            start = self._january if words.year is None else (words.year - _LAST_YEAR) * YEAR
            if words.month is None:
                return start, YEAR
            start += words.month * _MONTH + ((words.date or 1) - 1) * DAY
            span = DAY if words.date else max(_MONTH, words.span)
            # After December, January is next year's.
            new_year = self.running and words.month < 3 and (current - self._january) % YEAR >= 10 * _MONTH
            return start + YEAR * (
                (onward or new_year) and words.year is None and start + span <= current
            ), span
        if words.weekday is not None:
            return self._weekday(words.weekday, words.week, current, onward), DAY
        if words.shift is not None:
            if words.unit >= DAY:
                return today + words.shift // DAY * DAY, DAY
            return current + words.shift, 0.0
        if words.day is not None and words.day * DAY <= -_YEAR_OF_DAYS and self._has_months:
            return self._january - YEAR * (not self._is_last_year), YEAR
        if words.day is not None:
            return words.day * DAY, 7 * DAY if words.week else DAY
        return today, DAY

    def _weekday(self, weekday: int, week: int, current: float, onward: bool) -> float:
        start = self._weekdays.get(weekday, self._monday + weekday * DAY)
        if week < 0 and self._weekdays and weekday not in self._weekdays:
            return start - 7 * DAY * (start > current)
        # After a weekend, Monday is next week's.
        told = self._weekdays.keys()
        weekend = (6 in told and min(told) >= 5 and weekday < 2) or (
            bool(told) and min(told) >= 4 and max(told) >= 5 and weekday == 0
        )
        passed = self.running and start + DAY <= current
        return start + 7 * DAY * (passed and (onward or week > 0 or weekend))

    def _across_midnight(self, words: TimeWords, reached: float) -> float:
        """The small hours belong to the evening before them."""
        minute = words.minute or 0.0
        if reached >= 20 * 60 and minute < 5 * 60 and not words.bare_hour:
            return DAY
        return -DAY if reached < 5 * 60 and minute >= 18 * 60 and self._was_evening else 0.0

    def _minute(self, words: TimeWords, reached: float) -> float:
        minute = words.minute or 0.0
        if not words.bare_hour or minute >= 720:
            return minute
        evening = self.running and 16 * 60 <= reached <= minute + 720
        return minute + 720 * (minute < 7 * 60 or evening)

    def tell(
        self, words: TimeWords, sentence: int, *, onward: bool, flashback: bool
    ) -> tuple[Time, tuple[int, ...]]:
        """The time of a dated clause and the earlier sentences that it needs. The telling moves on to it."""
        time, relative = self.locate(words, onward=onward)
        context = self.sentences if relative and (words.shift is not None or len(self._weekdays) > 0) else ()
        if (
            self.running
            and time.span
            and time.clock <= self.now.clock < time.clock + time.span
            and not flashback
        ):
            time = time._replace(clock=self.now.clock, span=time.clock + time.span - self.now.clock)
        if words.month is not None and words.year is None:
            self._january += (time.clock - self._origin - self._january) // YEAR * YEAR
        if words.week < 0 and (words.day or 0) * DAY <= -_YEAR_OF_DAYS and not self._has_months:
            # The months that follow "last year" are no earlier than that.
            self._january, self._is_last_year = time.clock - self._origin, True
        self._has_months |= words.month is not None
        if words.week and words.weekday is None and not self._weekdays:
            # The weekdays that follow "last week" are in it.
            self._monday = time.clock - self._origin
        if words.weekday is not None:
            day = (time.clock - self._origin) // DAY * DAY
            self._weekdays[words.weekday] = day
            if words.week >= 0:
                self._monday = day - words.weekday * DAY
        elif self._weekdays and words.shift is not None and words.unit == DAY:
            day = (time.clock - self._origin) // DAY * DAY
            self._weekdays.setdefault(int((day - self._monday) // DAY % 7), day)
        if not (flashback and self.running) and not (flashback and time.clock < 0):
            self.now, self.sentences = time._replace(words=""), (*context[-8:], sentence)
            self.present_then = set()
        if time.clock >= self.latest.clock or not (self.running or self._follows_facts):
            self.latest = time._replace(words="")
        self._was_evening |= not time.span and (time.clock - self._origin) % DAY >= 18 * 60
        self.named = time
        self._has_hours |= words.minute is not None and not words.span
        self.running = True
        return time, context

    def move_to(self, time: Time, sentences: tuple[int, ...]) -> None:
        """Go on from a time that was reckoned from another, such as the end of a stay."""
        self.now, self.sentences = time._replace(words=""), sentences[-8:]
        self.latest = max(self.latest, self.now, key=lambda one: one.clock)

    def day_of(self, clock: float) -> float:
        """The start of the day that a time falls in."""
        return clock - (clock - self._origin) % DAY

    def landmarks(self) -> tuple[float | None, float | None]:
        """The start of some day and of some Monday, if the story has named an hour and a weekday."""
        monday = self._monday + self._origin if self._weekdays else None
        return self._origin if self._has_hours else None, monday

    def present(self) -> Time:
        """The time of "now", after everything that was told."""
        self.latest = Time(max(self.afterwards().clock, self._origin + DAY - 1))
        return self.latest

    def afterwards(self) -> Time:
        """The time of a present tense among past ones: just after the latest that was told."""
        self.latest = Time(self.latest.clock + self.latest.span)
        return self.latest

    def note(self, fact: Fact) -> None:
        """Remember who takes part in the dated scene, and how late each entity has been spoken of."""
        for name in (fact.subject, fact.object, fact.agent):
            if name is not None:
                self.last_told[name] = max(fact.time.clock, self.last_told.get(name, fact.time.clock))
                if fact.time.clock == self.now.clock and (fact.sentence,) == self.sentences[-1:]:
                    self.present_then.add(name)

    def align(self, words: TimeWords, time: Time, sentence: int) -> None:
        """Set the clock by a dated fact that was read elsewhere."""
        if not self.running:
            self._origin = time.clock - self.locate(words)[0].clock
        self.tell(words, sentence, onward=time.clock > self.now.clock, flashback=False)
