"""Which `endif` belongs to which conditional, also when one is missing or left over."""

from collections.abc import Sequence

from msgspec import Struct

from docweir.formats.asciidoc.outline.near_misses import TypedDirective

# The search for the best place for a missing endif is cubic at worst.
_SEARCH_STEPS = 200_000
_CUTS_A_BLOCK = 4  # The oddness of a branch that holds only one end of a delimited block.


class Pair(Struct):
    opener: TypedDirective
    parent: "Pair | None"
    endif: TypedDirective | None = None
    # Without an endif: the lines between which it most likely belongs.
    gap: tuple[int, int] = (0, 0)


class Pairing(Struct):
    pairs: list[Pair] = []  # Single-line conditionals too.
    surplus: list[TypedDirective] = []
    oddness: int = 0  # How unlike a writer's intention the nesting is.
    left_open: int = 0


def pair_up(directives: Sequence[TypedDirective], open_blocks: Sequence[frozenset[str]]) -> Pairing:
    """Return the likeliest pairing.

    A plain stack blames the outermost conditional for any missing endif, and the last endif for a
    surplus one. So each place is tried, and the one that leaves the fewest contradictions wins; of
    equals, the last.
    """
    line_count = len(open_blocks) - 1
    best = _pair(directives, [], line_count)
    faults = best.left_open + len(best.surplus)
    if not faults or faults * len(directives) ** 2 > _SEARCH_STEPS:
        return best

    def cost(pairing: Pairing) -> tuple[int, int]:
        closed = ((p.opener.line, p.endif.line) for p in pairing.pairs if p.endif)
        cut_blocks = sum(open_blocks[first] != open_blocks[last] for first, last in closed)
        return len(pairing.surplus), pairing.oddness + _CUTS_A_BLOCK * cut_blocks

    dropped: list[TypedDirective] = []
    left_open = best.left_open
    for _ in range(len(best.surplus)):
        endifs = (d for d in reversed(directives) if d.keyword == "endif")
        without = ((d, [other for other in directives if other is not d]) for d in endifs)
        options = ((endif, rest, _pair(rest, [], line_count)) for endif, rest in without)
        endif, directives, best = min(options, key=lambda o: (o[2].left_open, *cost(o[2])))
        dropped.append(endif)
    assumed: list[int] = []
    for _ in range(left_open):
        places = range(len(directives), 0, -1)
        trials = ((place, _pair(directives, [*assumed, place], line_count)) for place in places)
        place, best = min(trials, key=lambda trial: cost(trial[1]))
        assumed.append(place)
    best.surplus += dropped
    return best


def _pair(directives: Sequence[TypedDirective], assumed: Sequence[int], line_count: int) -> Pairing:
    """Return the pairing if an endif stood before each of the `assumed` directives."""
    result = Pairing()
    stack: list[Pair] = []

    def close_before(place: int) -> None:
        end = directives[place].line if place < len(directives) else line_count
        stack.pop().gap = (directives[place - 1].line + 1, end)

    for place, directive in enumerate(directives):
        for _ in range(min(assumed.count(place), len(stack))):
            close_before(place)
        if directive.keyword != "endif":
            pair = Pair(directive, stack[-1] if stack else None)
            result.pairs.append(pair)
            result.oddness += sum(_oddness(outer.opener, directive) for outer in stack[-8:])
            stack += [pair] * directive.depth_change
        elif not stack:
            result.surplus.append(directive)
        else:
            if directive.target and any(closes(directive, pair.opener) for pair in stack):
                while not closes(directive, stack[-1].opener):
                    close_before(place)
            result.oddness += 0 if closes(directive, stack[-1].opener) else 20
            stack.pop().endif = directive
    result.left_open = len(stack)
    while stack:
        close_before(len(directives))
    return result


def closes(endif: TypedDirective, opener: TypedDirective) -> bool:
    return not endif.target or endif.target.lower() == opener.target.lower()


def _oddness(outer: TypedDirective, inner: TypedDirective) -> int:
    if "ifeval" in (outer.keyword, inner.keyword):
        same_subject = outer.content.split()[:1] == inner.content.split()[:1]
        return 2 if outer.keyword == inner.keyword and same_subject else 0
    outer_names, inner_names = (set(d.target.lower().split(",")) for d in (outer, inner))
    if outer.keyword != inner.keyword:
        defined, undefined = (
            (outer_names, inner_names) if outer.keyword == "ifdef" else (inner_names, outer_names)
        )
        return 10 if defined <= undefined else 0
    if outer_names == inner_names:
        return 5
    # Two ifdefs with different names are more often alternatives than one inside the other.
    return 2 if outer.keyword == "ifdef" and outer_names.isdisjoint(inner_names) else 0
