"""Write a simulated campaign and simulated experiments as input files, with their truth."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ad_effects.errors import InputError

MOST_USERS = 20_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DATA_DIR", help="where the files go")
    parser.add_argument("--users", type=int, default=5803, help="users in the campaign's logs")
    parser.add_argument("--weeks", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timing", choices=["event", "weekly"], default="event")
    parser.add_argument("--only", choices=["campaign", "experiments"], help="simulate one half")
    parser.add_argument("--format", choices=["csv", "parquet"], default="csv")
    parser.add_argument("--no-effect", action="store_true", help="the campaign's ads do nothing")
    parser.add_argument("--retargeting", action="store_true", help="a visit triggers more ads")
    parser.add_argument("--overwrite", action="store_true", help="replace input files in DATA_DIR")


def run(options: argparse.Namespace) -> int:
    from ad_effects.simulation import Behaviour, World, simulate_campaign
    from ad_effects.targeting.simulation import COLUMNS, simulate_experiments

    if not (1 <= options.users <= MOST_USERS and 1 <= options.weeks <= 520 and options.seed >= 0):
        raise InputError(f"Give 1 to {MOST_USERS:,} users, 1 to 520 weeks and a seed of 0 or more.")
    if options.retargeting and options.timing == "weekly":
        raise InputError("Retargeting happens in event time. Leave out --timing weekly.")
    tables: dict[str, Any] = {}
    truth: dict[str, Any] = {}
    if options.only != "experiments":
        world = World(
            weeks=options.weeks,
            timing=options.timing,
            ads=World().ads.scaled(0 if options.no_effect else 1),
            behaviour=Behaviour(retargeted_ads_per_week=3 * options.retargeting),
        )
        campaign = simulate_campaign(world, users=options.users, seed=options.seed)
        tables |= campaign.inputs()
        truth["campaign"] = asdict(world) | {
            "ads": world.ads._asdict(),
            "behaviour": world.behaviour._asdict(),
            "incremental_visits": campaign.incremental_visits,
            "incremental_conversions": campaign.incremental_conversions,
        }
    if options.only != "campaign":
        experiments = simulate_experiments(seed=options.seed)
        tables |= {name: getattr(experiments, name) for name in COLUMNS}
        truth["experiments"] = experiments.truth.to_dict("records")

    paths = {name: options.folder / f"{name}.{options.format}" for name in tables}
    if not options.overwrite and (taken := [path for path in paths.values() if path.exists()]):
        raise InputError(f"{taken[0]} exists. Choose another folder, or pass --overwrite.")
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        write = table.to_csv if options.format == "csv" else table.to_parquet
        write(paths[name], index=False)
        print(f"{paths[name]}: {len(table):,} simulated rows")
    (options.folder / "truth.json").write_text(json.dumps(truth, indent=2, default=list) + "\n")
    print(f"{options.folder / 'truth.json'}: the true effects")
    return 0
