from typing import Any

import numpy as np
from fastapi import APIRouter

from app.projections.layouts import tsne_layout
from app.queries.route import OpenModel, QueryRoute
from app.services import Shared
from nearword.model.stored import Model
from nearword.projection.cloud import Cloud
from nearword.projection.linear import direction
from nearword_client.schemas.projections import Projection, ProjectionQuery

router = APIRouter(prefix="/v1/models/{model}", tags=["projections"], route_class=QueryRoute)
_COMPONENTS = 50  # that t-SNE and k-means work on


def _words(model: Model, query: ProjectionQuery) -> list[str]:
    if query.near is None:
        return query.words or model.words.between(0, query.most_frequent or 0)
    term = model.term(query.near)
    return [term.word, *model.words.take(model.nearest(term, query.k or 100).rows)]


@router.post("/projection", response_model=Projection)
def project(model: OpenModel, query: ProjectionQuery, services: Shared) -> Any:
    """Two coordinates for each word's unit vector: by PCA, by t-SNE, or as its cosines with two axes."""
    cloud = Cloud(model, _words(model, query))
    scores, explained = cloud.components(_COMPONENTS if query.method == "tsne" or query.clusters else 2)
    if query.x:
        axis = direction(model, query.x)
        ys = cloud.along(direction(model, query.y)) if query.y else cloud.components(1, without=axis).scores[:, 0]
        places = np.column_stack([cloud.along(axis), ys])
    elif query.method == "tsne":
        places = tsne_layout(scores, query.perplexity or 20, query.seed, services)
    else:
        places = scores[:, :2]
    groups: list[Any] = [None] * len(cloud.words)
    if query.clusters:
        from nearword.projection.clusters import cluster  # SciPy is slow to import

        groups = cluster(scores, query.clusters, query.seed)
    columns = zip(cloud.words, *places.T.astype(np.float32), cloud.counts(), groups, strict=True)
    points = [{"word": word, "x": x, "y": y, "count": count, "cluster": group} for word, x, y, count, group in columns]
    return cloud.notes | {"points": points, "explained": explained[:2].tolist() if query.method == "pca" else None}
