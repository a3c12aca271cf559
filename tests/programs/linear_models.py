"""Writes small seeded models into a folder, through each modelling tool, and prints HiGHS's optimum of each file.

python3 linear_models.py FOLDER COUNT
"""

import gzip
import math
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import highspy
import pulp
import pyomo.environ as pyomo

INF = math.inf
RANGES = [(0, 1), (0, 1), (0, INF), (-INF, INF), (-4, 6), (-7, -2), (-INF, 3), (-INF, -1), (2, INF), (3, 3), (0, 5)]
COEFFICIENTS = [-3, -2, -1.5, -1, -0.25, 0.1, 0.5, 1, 1, 2, 7]


@dataclass
class Column:
    name: str
    is_integer: bool
    low: float
    high: float
    cost: float


@dataclass
class Row:
    terms: dict[int, float]
    low: float
    high: float


@dataclass
class Model:
    columns: list[Column]
    rows: list[Row]
    constant: float
    maximises: bool


def draw(seed: int) -> Model:
    """The rows are laid round a known point, so most models are feasible. More rows keep them bounded."""
    rng = random.Random(seed)
    columns = [
        Column(f"v{index}", rng.random() < 0.6, *rng.choice(RANGES), rng.choice([0, *COEFFICIENTS]))
        for index in range(rng.randint(3, 6))
    ]
    point = [min(max(rng.randint(-5, 5), column.low), column.high) for column in columns]
    rows = [Row({index: 2}, -19, 21) for index in range(len(columns))]
    for _ in range(rng.randint(2, 4)):
        terms = {index: rng.choice(COEFFICIENTS) for index in rng.sample(range(len(columns)), 3)}
        value = round(sum(weight * point[index] for index, weight in terms.items()), 2)
        below, above = rng.choice([(INF, 1.5), (2, INF), (0, 0), (1, 2.5), (-1, INF)])
        rows.append(Row(terms, value - below, value + above))
    return Model(columns, rows, rng.choice([0, 4, -2.5]), rng.random() < 0.5)


def finite(bound: float) -> float | None:
    return bound if math.isfinite(bound) else None


def write_by_pulp(model: Model, stem: str) -> None:
    problem = pulp.LpProblem("seeded", pulp.LpMaximize if model.maximises else pulp.LpMinimize)
    variables = [
        problem.add_variable(it.name, finite(it.low), finite(it.high), "Integer" if it.is_integer else "Continuous")
        for it in model.columns
    ]
    problem += pulp.lpSum(it.cost * variable for it, variable in zip(model.columns, variables)) + model.constant
    for row in model.rows:
        total = pulp.lpSum(weight * variables[index] for index, weight in row.terms.items())
        if math.isfinite(row.low):
            problem += total >= row.low
        if math.isfinite(row.high):
            problem += total <= row.high
    problem.writeLP(f"{stem}.lp")
    problem.writeMPS(f"{stem}.mps", with_objsense=True)


def write_by_pyomo(model: Model, stem: str) -> None:
    problem = pyomo.ConcreteModel()
    problem.v = pyomo.Var(range(len(model.columns)))
    for index, column in enumerate(model.columns):
        problem.v[index].domain = pyomo.Integers if column.is_integer else pyomo.Reals
        problem.v[index].bounds = (finite(column.low), finite(column.high))
    cost = sum(column.cost * problem.v[index] for index, column in enumerate(model.columns)) + model.constant
    problem.cost = pyomo.Objective(expr=cost, sense=pyomo.maximize if model.maximises else pyomo.minimize)
    problem.rows = pyomo.ConstraintList()
    for row in model.rows:
        total = sum(weight * problem.v[index] for index, weight in row.terms.items())
        problem.rows.add((finite(row.low), total, finite(row.high)))
    for extension in ["lp", "mps"]:
        problem.write(f"{stem}.{extension}", io_options={"symbolic_solver_labels": True})


def quiet_highs() -> highspy.Highs:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("mip_rel_gap", 0.0)
    return highs


def write_by_highs(model: Model, path: str) -> None:
    highs = quiet_highs()
    for column in model.columns:
        kind = highspy.HighsVarType.kInteger if column.is_integer else highspy.HighsVarType.kContinuous
        highs.addVariable(column.low, column.high, column.cost, kind, column.name)
    for row in model.rows:
        highs.addRow(row.low, row.high, len(row.terms), list(row.terms), list(row.terms.values()))
    highs.changeObjectiveOffset(model.constant)
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize if model.maximises else highspy.ObjSense.kMinimize)
    highs.writeModel(path)


def write_by_glpk_and_cbc(model: Model, stem: str) -> None:
    """These convert a file. GLPK reads no sense from one."""
    source = f"{stem}-source.mps"
    write_by_highs(Model(model.columns, model.rows, model.constant, maximises=False), source)
    sense = "--max" if model.maximises else "--min"
    glpk = ["--wlp", f"{stem}-glpk.lp", "--wfreemps", f"{stem}-glpk.mps", "--wmps", f"{stem}-glpk-fixed.mps"]
    subprocess.run(["glpsol", "--freemps", source, sense, "--check", *glpk], check=True, capture_output=True)
    for extension in ["lp", "mps"]:
        cbc = ["cbc", source, "presolve", "off", sense[2:], "export", f"{stem}-cbc.{extension}"]
        subprocess.run(cbc, check=True, capture_output=True)
    Path(source).unlink()
    # A CBC that has zlib always compresses its MPS.
    packed = Path(f"{stem}-cbc.mps.gz")
    if packed.exists():
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()


def optimum(path: Path) -> str:
    """As bulbs counts it, so a minimum is negated."""
    highs = quiet_highs()
    if highs.readModel(str(path)) == highspy.HighsStatus.kError:
        raise ValueError(f"HiGHS cannot read {path}")
    highs.run()
    if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return "none"
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise ValueError(f"HiGHS finds no optimum of {path}")
    sign = 1 if highs.getLp().sense_ == highspy.ObjSense.kMaximize else -1
    return str(sign * highs.getObjectiveValue())


def main() -> None:
    folder = Path(sys.argv[1])
    for seed in range(int(sys.argv[2])):
        model = draw(seed)
        write_by_pulp(model, f"{folder}/{seed}-pulp")
        write_by_pyomo(model, f"{folder}/{seed}-pyomo")
        write_by_highs(model, f"{folder}/{seed}-highs.lp")
        write_by_highs(model, f"{folder}/{seed}-highs.mps")
        write_by_glpk_and_cbc(model, f"{folder}/{seed}")
    for path in sorted(folder.iterdir()):
        print(path.name, optimum(path))


main()
