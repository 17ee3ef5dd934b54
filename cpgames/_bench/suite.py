"""From a suite's file to its runs. Every error in it is found before the first of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from cpgames._base.errors import InputError, suggestion
from cpgames._base.files import StrPath, naming
from cpgames._base.plugins import load_plugin
from cpgames._bench.configurations import Configuration, configurations_of
from cpgames._bench.instances import Instance, instances_of
from cpgames._bench.jobs import Job
from cpgames._bench.scripts import Script
from cpgames._bench.tables import QUERIES, ConfigurationTable, InstanceTable, SuiteTable, several
from cpgames._formats.files import load_data
from cpgames._interface.documents import own_fields, read
from cpgames._kinds.registry import from_dict
from cpgames._queries.solve import solve

_Configured = list[tuple[ConfigurationTable, Configuration]]


class Plan(NamedTuple):
    name: str
    jobs: list[Job]
    ranks: list[int]
    """For each job, its instance's place in its table."""
    reference: str | None


def plan_of(path: StrPath, time_limit: float | None = None, plugins: Sequence[StrPath] = ()) -> Plan:
    data = load_data(path)
    folder = Path(path).parent
    with naming(path):
        if "puzzle" in data:
            raise InputError("this is a puzzle, not a suite; name it in the files of an [[instances]] table")
        suite = read(own_fields(data), SuiteTable)
        with _inside("plugins: "):
            files = [*(folder / name for name in several(suite.plugins)), *map(Path, plugins)]
            scripts = tuple(Script.read(file) for file in files)
            for file in files:
                load_plugin(file)
        configured = _configured(suite, folder)
        plan = Plan(suite.name or Path(path).stem, [], [], suite.reference)
        for number, table in enumerate(suite.instances):
            queries = _queries(table.query, f"instances[{number}].query") or _queries(suite.query, "query")
            limit = time_limit or table.time_limit or suite.time_limit
            with _inside(f"instances[{number}]."):
                instances = instances_of(table, folder)
            for rank, instance in enumerate(instances):
                for query in queries:
                    posed = _posed(instance, query, table.time_limit or suite.time_limit)
                    jobs = [
                        Job(
                            plan.name, posed, table.group, query, table.pool, configuration, seed,
                            limit, suite.memory_limit, scripts, suite.reference, str(folder.absolute()),
                        )
                        for wanted, configuration in _serving(configured, table, query)
                        for seed in dict.fromkeys(wanted.seeds or suite.seeds)
                    ]  # fmt: skip
                    plan.jobs.extend(jobs)
                    plan.ranks.extend([rank] * len(jobs))
        _check_names(plan)
    return plan


@contextmanager
def _inside(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{field}{error}") from None


def _queries(given: str | list[str] | None, field: str) -> list[str]:
    queries = ["minimise" if each == "minimize" else each for each in several([] if given is None else given)]
    for query in queries:
        if query not in QUERIES:
            raise InputError(f"{field}: unknown query {query!r}; {suggestion(query, QUERIES)}")
    return list(dict.fromkeys(queries))


def _configured(suite: SuiteTable, folder: Path) -> _Configured:
    configured: _Configured = []
    groups = dict.fromkeys(table.group for table in suite.instances if table.group)
    for number, table in enumerate(suite.configurations or [ConfigurationTable()]):
        with _inside(f"configurations[{number}]."):
            _queries(table.queries, "queries")
            for group in several(table.groups or []):
                if group not in groups:
                    raise InputError(f"groups: there is no group {group!r}; {suggestion(group, groups)}")
            configured += [(table, each) for each in configurations_of(table, folder)]
    return configured


def _serving(configured: _Configured, table: InstanceTable, query: str) -> _Configured:
    return [
        (wanted, configuration)
        for wanted, configuration in configured
        if (wanted.groups is None or table.group in several(wanted.groups))
        and (wanted.queries is None or query in _queries(wanted.queries, "queries"))
    ]


def _posed(instance: Instance, query: str, time_limit: float) -> Instance:
    """Every configuration must keep the same solution, so a missing target is chosen here, off the clock."""
    if query != "minimise":
        return instance._replace(target=None)
    if instance.target is not None or instance.model is not None:
        return instance
    found = solve(from_dict(instance.document), time_limit=time_limit).solution
    expected = {key: value for key, value in instance.expected.items() if key != "fewest"}
    return instance._replace(target=None if found is None else found.to_dict(), expected=expected)


def _check_names(plan: Plan) -> None:
    """Results are told apart by names, so each must mean one thing."""
    if not plan.jobs:
        raise InputError("configurations: none serves the suite's groups and queries")
    seen: set[tuple[str, str, str, int]] = set()
    first: dict[str, Instance] = {}
    posed: dict[tuple[str, str], Instance] = {}
    for job in plan.jobs:
        instance, name = job.instance, job.configuration.name
        earlier = first.setdefault(instance.name, instance)
        if (earlier.document, earlier.model) != (instance.document, instance.model):
            raise InputError(f"instances: two different instances are named {instance.name!r}")
        if posed.setdefault((instance.name, job.query), instance) is not instance:
            raise InputError(f"instances: {instance.name!r} is listed twice for {job.query}")
        if (run := (instance.name, job.query, name, job.seed)) in seen:
            raise InputError(f"configurations: two that run {instance.name} are named {name!r}")
        seen.add(run)
    names = dict.fromkeys(job.configuration.name for job in plan.jobs)
    if plan.reference is not None and plan.reference not in names:
        hint = suggestion(plan.reference, names)
        raise InputError(f"reference: no configuration is named {plan.reference!r}; {hint}")
