from kgtool.site.body.code import code_block
from kgtool.site.context import Context


def query_table(here: Context, query: str) -> str:
    return code_block(query, "sparql")
