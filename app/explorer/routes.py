"""The page's files. They hold no data, so they need no key."""

from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.staticfiles import StaticFiles

router = APIRouter(include_in_schema=False)
_PAGE = StaticFiles(directory=Path(__file__).with_name("page"))
_PLOTLY = StaticFiles(directory=str(files("plotly") / "package_data"))
_EMPTY = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"  # Plotly adds its rules to an empty style element
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY}; "
        "img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # an upgrade must not leave old modules beside new ones
}


async def _file(folder: StaticFiles, name: str, request: Request) -> Response:
    response = await folder.get_response(name, request.scope)
    response.headers.update(_HEADERS)
    return response


@router.get("/")
async def home(request: Request) -> Response:
    return await _file(_PAGE, "index.html", request)


@router.get("/explorer/plotly.min.js")
async def plotly(request: Request) -> Response:
    return await _file(_PLOTLY, "plotly.min.js", request)


@router.get("/explorer/{name:path}")
async def asset(name: str, request: Request) -> Response:
    return await _file(_PAGE, name, request)
