"""The bike rental as an MCP server on stdio."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import bikes
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server = MCPServer("bikes")


def serve(function: Callable[..., Any], *, reads: bool) -> None:
    @server.tool(annotations=ToolAnnotations(read_only_hint=reads))
    @wraps(function)
    def tool(**arguments: Any) -> Any:
        try:
            return function(**arguments)
        except bikes.RentalError as error:
            raise ToolError(str(error)) from None


serve(bikes.list_bikes, reads=True)
serve(bikes.get_bike, reads=True)
serve(bikes.rent_bike, reads=False)
serve(bikes.cancel_rental, reads=False)

if __name__ == "__main__":
    server.run()
