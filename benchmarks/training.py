"""The trainer's hands a second over the first release's, each going on from its shipped weights."""

import sys
from importlib import import_module

import loky
from tqdm.auto import tqdm

import gin_widget as gin
from benchmarks import first_release
from benchmarks.measure import ratio, seconds
from gin_widget.players.expert.network import one_thread, shipped_brain
from gin_widget.training import trainer

RUNS, WAVES = 5, 5


def main() -> None:
    sys.path.append(str(first_release.folder()))
    first, network, speed = (
        import_module(f"{first_release.PACKAGE}.{name}")
        for name in ("selfplay.trainer", "players.network", "players.speed")
    )
    speed.wait_for_compiler()
    gin.wait_for_compiler()
    first.WAVES_PER_STAGE = trainer.WAVES_PER_STAGE = WAVES
    theirs = first.Trainer(10**9, 0, first.TABLES)
    for own, shipped in zip(
        theirs.brain.arrays().values(), network.shipped_brain().arrays().values(), strict=True
    ):
        own[...] = shipped
    ours = trainer.Trainer(10**9, 0, trainer.TABLES, shipped_brain(), best_response=False)
    rates, peers, silent = [], [], tqdm(disable=True)
    with loky.ProcessPoolExecutor(trainer.ROOMS) as workers, one_thread():
        for _ in range(1 + RUNS):  # the first only warms the workers up
            hands = WAVES * trainer.ROOMS * trainer.TABLES
            rates.append(hands / seconds(lambda: ours.run_stage(workers, silent)))
            peers.append(WAVES * first.TABLES / seconds(lambda: theirs.run_stage(silent)))
    print(f"on {loky.cpu_count()} cores, of which the first release uses one")
    print(f"hands a second: {max(rates):.0f} against {max(peers):.0f} at best")
    print(f"  ratio: {ratio(rates[1:], peers[1:])}")


if __name__ == "__main__":
    main()
