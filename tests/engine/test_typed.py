import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.words.typed import read_sum


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("500", 500), ("Cr1,200", 1200), ("10k", 10_000), ("MCr1.5", 1_500_000), ("$40", 40), ("cr. 5,000", 5000),
        ("Cr 12.500", 12_500), ("12 500 credits", 12_500), ("1,5k", 1500), ("MCr1.500", 1_500_000), (".5k", 500),
        ("1.5 MCr", 1_500_000), ("KCr5", 5000), ("$2m", 2_000_000), ("40.00", 40), ("Ｃｒ５００", 500),
        ("−Cr500", -500), ("Cr-500", -500), ("+20", 20), ("1\u00a0200", 1200), ("0", 0), ("2 million", 2_000_000),
    ],
)  # fmt: skip
def test_sums_are_read_as_people_type_them(text, amount):
    assert read_sum(text) == amount


@pytest.mark.parametrize("text", ["", "Cr", "lots", "1.5", "12,34", "5 ships", "2d6", "1e9", "--5", "kCr5k", "9" * 99])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        read_sum(text)


@given(st.integers(-(10**12), 10**12), st.sampled_from(["Cr", "$", "¥", "gp "]))
def test_any_sum_as_it_is_shown_reads_back(amount, currency):
    assert read_sum(f"{currency}{amount:,}", currency) == amount


@pytest.mark.parametrize(("text", "amount"), [("10k", 10_000), ("K 10k", 10_000), ("K 10", 10), ("10 K", 10)])
def test_a_currency_called_k_leaves_room_for_thousands(text, amount):
    assert read_sum(text, "K ") == amount
