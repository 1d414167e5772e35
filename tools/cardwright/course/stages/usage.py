"""Which module-level names some code reads."""

import ast
from collections.abc import Iterable, Iterator

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_GENERIC_BUILTINS = ("dict", "frozenset", "list", "set", "tuple", "type")


def names_used(statements: Iterable[ast.stmt]) -> set[str]:
    return {name for statement in statements for name in _reads(statement, quoted=False)}


def _reads(node: ast.AST, quoted: bool) -> Iterator[str]:
    """`quoted` says that a string here is code: a forward reference, or an entry of `__all__`."""
    if isinstance(node, ast.Name):
        if isinstance(node.ctx, ast.Load):
            yield node.id
    elif isinstance(node, ast.Constant):
        if quoted and isinstance(node.value, str):
            yield from _reads_in_string(node.value)
    else:
        for field, value in ast.iter_fields(node):
            hidden = _locals(node, field)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    names = _reads(child, _holds_quoted_code(node, field, child, quoted))
                    yield from (name for name in names if name not in hidden)


def _reads_in_string(text: str) -> Iterator[str]:
    try:
        expression = ast.parse(text, mode="eval")
    except SyntaxError:
        return
    yield from _reads(expression, quoted=True)


def _holds_quoted_code(node: ast.AST, field: str, child: ast.AST, inherited: bool) -> bool:
    match node, field:
        case _, "annotation" | "returns":
            return True
        case ast.Subscript(value=ast.Name(id=name)), "slice":
            is_type = name in _GENERIC_BUILTINS or (name[0].isupper() and not name.isupper())
            return name != "Literal" and (inherited or is_type)
        case ast.Call(func=ast.Name(id="cast"), args=[first, *_]), "args":
            return child is first
        case (
            ast.keyword(arg="bound")
            | ast.AnnAssign(annotation=ast.Name(id="TypeAlias"))
            | ast.Assign(targets=[ast.Name(id="__all__")]),
            "value",
        ):
            return True
    return inherited


def _locals(node: ast.AST, field: str) -> set[str]:
    if isinstance(node, _Function) and field == "body":
        parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        return parameters | set(_stores(node))
    if isinstance(node, _Comprehension):
        return {name for each in node.generators for name in _stores(each)}
    return set()


def _stores(scope: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(scope):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif not isinstance(child, _Function | _Comprehension | ast.ClassDef):
            yield from _stores(child)
