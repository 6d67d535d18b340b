"""Dates, spans, and how closing, reopening and correcting move a campaign's time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.campaign.calendar import Date, Span, read_date, read_span, show_date, show_span
from engine.campaign.game_time import GameTime
from engine.core.pack_parts import Calendar
from engine.errors import Refusal

IMPERIAL, WEEKS = Calendar(style="day-year", year=1105), Calendar(style="week-year", year=1105)
WEEK = Span(days=7)

dates = st.builds(Date, st.integers(1100, 1102), st.integers(1, 365) | st.integers(355, 365))
spans = st.builds(Span, st.integers(0, 400), st.integers(0, 14))
times = st.builds(lambda date, span: GameTime(date).after(IMPERIAL, span), dates, spans | st.just(Span()))


@pytest.mark.parametrize(
    ("calendar", "start", "typed", "end"),
    [
        (IMPERIAL, Date(1110, 360), "a week", Date(1111, 2)),
        (IMPERIAL, Date(1110, 364), "1 day", Date(1110, 365)),
        (IMPERIAL, Date(1110, 365), "1d", Date(1111, 1)),
        (IMPERIAL, Date(1110, 1), "52 weeks", Date(1110, 365)),
        (IMPERIAL, Date(1110, 337), "1 month", Date(1111, 1)),
        (IMPERIAL, Date(1110, 365), "13 months", Date(1111, 365)),
        (IMPERIAL, Date(1110, 100), "10 years", Date(1120, 100)),
        (IMPERIAL, Date(1110, 1), "a fortnight, 1 mo and 2 days", Date(1110, 45)),
        (WEEKS, Date(1110, 360), "a week", Date(1111, 3)),
        (WEEKS, Date(1110, 1), "52w", Date(1111, 1)),
    ],
)
def test_time_passes_by_the_calendars_own_year(calendar, start, typed, end):
    assert start.later(calendar, read_span(typed)) == end


@given(dates, st.integers(0, 800))
def test_days_pass_as_they_would_one_at_a_time(date, days):
    year, day = date.year, date.day
    for _ in range(days):
        year, day = (year + 1, 1) if day == 365 else (year, day + 1)
    assert date.later(IMPERIAL, Span(days)) == Date(year, day)
    assert Date(year, day).days_since(IMPERIAL, date) == days


@pytest.mark.parametrize("typed", ["", "soon", "3", "-3 days", "2 moons", "1.5 weeks", "0 days", "10 years and a day"])
def test_what_is_no_span_or_is_out_of_range_is_refused(typed):
    with pytest.raises(Refusal, match="/campaign settings"):
        read_span(typed)


def test_a_span_is_shown_in_its_largest_units():
    assert show_span(read_span("14 months 9 days")) == "1 year, 1 month, 1 week and 2 days"


@pytest.mark.parametrize(
    ("calendar", "shown", "beyond"), [(IMPERIAL, "057-1105", "366-1105"), (WEEKS, "week 9 of 1105", "53 1105")]
)
def test_a_date_is_read_as_it_is_shown(calendar, shown, beyond):
    assert show_date(calendar, Date(1105, 57)) == shown
    assert read_date(calendar, shown) == Date(1105, 57)
    with pytest.raises(Refusal, match="not a date"):
        read_date(calendar, beyond)


@pytest.mark.parametrize("calendar", [IMPERIAL, WEEKS])
def test_a_year_by_itself_is_its_first_day_but_a_day_or_week_by_itself_is_no_date(calendar):
    assert read_date(calendar, "1107") == read_date(calendar, "year 1107") == Date(1107, 1)
    for typed in ("52", "day 1107", "week 1107"):
        with pytest.raises(Refusal, match="not a date"):
            read_date(calendar, typed)


def test_thirteen_months_come_back_to_the_same_day():
    for day in range(1, 365):
        time = GameTime(Date(1105, day))
        for _ in range(13):
            time = time.closed()
        assert time == GameTime(Date(1106, day), 14)


def test_the_holiday_lengthens_its_month():
    holiday = GameTime(Date(1105, 337), 13).after(IMPERIAL, Span(days=28))
    assert (holiday.date, holiday.months_due, holiday.month_began) == (Date(1105, 365), 0, Date(1105, 337))
    assert holiday.closed() == GameTime(Date(1106, 1), 14)
    assert holiday.after(IMPERIAL, Span(days=1)).months_due == 1


def test_time_that_has_passed_does_not_count_twice():
    nine_weeks_on = GameTime(Date(1105)).after(IMPERIAL, Span(days=63))
    assert (nine_weeks_on.months_due, nine_weeks_on.date_in_month) == (2, Date(1105, 29))
    assert nine_weeks_on.closed().closed() == GameTime(Date(1105, 64), 3, 7)
    assert nine_weeks_on.closed().closed().closed() == GameTime(Date(1105, 85), 4)


@pytest.mark.parametrize(
    ("days_gone", "day", "then_gone"),
    [(0, 110, 0), (7, 93, 0), (7, 92, 7), (7, 128, 35), (7, 129, 7), (60, 41, 1)],
)
def test_only_a_small_correction_to_time_that_has_passed_keeps_the_months_start(days_gone, day, then_gone):
    corrected = GameTime(Date(1105, 100), 4, days_gone).set_to(Date(1105, day))
    assert corrected == GameTime(Date(1105, day), 4, then_gone)


@given(times)
def test_reopening_at_once_puts_everything_back(time):
    assert time.closed().reopened(time) == time


@given(times, spans, st.none() | dates)
def test_whatever_happened_since_the_close_stands_and_closing_again_changes_nothing(time, span, date):
    since = time.closed().after(IMPERIAL, span)
    since = since.set_to(date) if date else since
    reopened = since.reopened(time)
    assert reopened.closed() == since
    assert reopened.date == since.date or since == time.closed()


@given(times, spans, dates, st.integers(0, 400))
def test_a_move_is_taken_back_and_the_days_since_still_count(time, span, date, days):
    for moved in (time.after(IMPERIAL, span), time.set_to(date)):
        later = moved.after(IMPERIAL, Span(days))
        assert later.without(IMPERIAL, time, moved) == time.after(IMPERIAL, Span(days))


def test_a_day_after_the_first_of_its_week_is_counted_from_one():
    assert show_date(WEEKS, Date(1105, 8 * 7 + 3)) == "week 9 of 1105, day 3"
