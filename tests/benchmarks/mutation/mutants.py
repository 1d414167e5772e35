"""Makes the mutants of a stage, with Cosmic Ray's operators and one of our own."""

import ast
from dataclasses import dataclass

import parso
from cosmic_ray.plugins import get_operator

# Cosmic Ray can swap every operator for every other. These are the slips that people make;
# the rest, such as `+` to `**`, mostly crash, and would flatter the tests.
SWAPS = {
    "ReplaceBinaryOperator": "Add_Sub Sub_Add Mul_Add Mod_FloorDiv BitXor_BitOr BitAnd_BitOr "
    "RShift_LShift",
    "ReplaceComparisonOperator": "Eq_NotEq NotEq_Eq Lt_LtE LtE_Lt Gt_GtE GtE_Gt Lt_Gt Gt_Lt "
    "Is_IsNot IsNot_Is",
    "ReplaceUnaryOperator": "Delete_Not Delete_USub",
}
OPERATORS = [
    *(f"{family}_{swap}" for family, swaps in SWAPS.items() for swap in swaps.split()),
    "AddNot",
    "NumberReplacer",
    "ReplaceAndWithOr",
    "ReplaceOrWithAnd",
    "ReplaceTrueWithFalse",
    "ReplaceFalseWithTrue",
    "ReplaceBreakWithContinue",
    "ReplaceContinueWithBreak",
    "ZeroIterationForLoop",
]


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    source: str
    before: str
    after: str

    @property
    def name(self):
        return f"{self.path}: {self.before}  ->  {self.after}"


def mutants_of(path, source):
    original = source.splitlines()
    for line, changed in sorted({*_swaps(source), *_deletions(source)}):
        before, after = original[line - 1].strip(), changed.splitlines()[line - 1].strip()
        # No game can tell whether a record is frozen, or what the type checker imports.
        if not before.startswith(("@dataclass", "if TYPE_CHECKING")):
            yield Mutant(path, line, changed, before, after)


def _swaps(source):
    nodes = list(_walk(parso.parse(source)))
    for name in OPERATORS:
        operator = get_operator(f"core/{name}")()
        for number, node in enumerate(nodes):
            for index, ((line, _), _) in enumerate(operator.mutation_positions(node)):
                # Operators change the tree in place, so each gets a fresh one.
                tree = parso.parse(source)
                fresh = list(_walk(tree))[number]
                siblings = fresh.parent.children
                siblings[siblings.index(fresh)] = operator.mutate(fresh, index)
                yield line, tree.get_code()


def _walk(node):
    yield node
    for child in getattr(node, "children", ()):
        yield from _walk(child)


def _deletions(source):
    """Each call made for its effect, update and guard inside a function, left out in turn."""
    lines = source.splitlines()
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for node in {node for function in functions for node in ast.walk(function)}:
        if _can_be_forgotten(node):
            gap = [" " * node.col_offset + "pass"] + [""] * (node.end_lineno - node.lineno)
            yield (
                node.lineno,
                "\n".join([*lines[: node.lineno - 1], *gap, *lines[node.end_lineno :]]),
            )


def _can_be_forgotten(node):
    match node:
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Raise():
            return True
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript() | ast.Tuple()]):
            return not isinstance(node.targets[0], ast.Tuple) or not any(
                isinstance(part, ast.Name) for part in node.targets[0].elts
            )
        case ast.If(body=[ast.Return() | ast.Continue()], orelse=[]):
            return True
    return False
