"""Solves, counts, generates and checks."""

import nqueens_toolkit as nq

print(nq.solve(8, seed=1))
print(f"one of {nq.count(8)} solutions")

for puzzle in nq.generate(8, count=2, by="blocks", seed=1):
    answer = nq.solve(puzzle)
    assert answer is not None
    print(f"\n{puzzle.format(answer=answer)}\n{nq.check(answer, puzzle=puzzle)}")
