"""Every route. They are tried in order, so the busiest come first."""

from app.change import routes as change
from app.change import timelines
from app.corpora import routes as corpora
from app.corpora import usage
from app.encoders import routes as encoders
from app.evaluation import datasets
from app.evaluation import routes as evaluation
from app.explorer import routes as explorer
from app.jobs import routes as jobs
from app.lexicons import routes as lexicons
from app.models import files
from app.models import routes as models
from app.operation import routes as operation
from app.projections import routes as projections
from app.queries import batches, inspecting, texts
from app.queries import routes as queries
from app.word_sets import routes as word_sets

_ASKING = (queries, batches, texts, inspecting, projections)
_RESOURCES = (corpora, usage, jobs, models, files, word_sets, lexicons, encoders)
_JUDGING = (datasets, evaluation, change, timelines)
ROUTERS = [module.router for module in (*_ASKING, *_RESOURCES, *_JUDGING, operation, explorer)]
