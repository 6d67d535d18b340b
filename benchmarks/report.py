"""Figures as Markdown."""


def table(head, rows):
    """The first column is words, and the rest are figures."""
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    print("\n".join("| " + " | ".join(map(_cell, line)) + " |" for line in lines), end="\n\n", flush=True)


def _cell(value):
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.1f}"


def say(text):
    print(text, end="\n\n", flush=True)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share / 100))]


def verdict(target, met):
    return f"{target}: {'met' if met else 'MISSED'}"
