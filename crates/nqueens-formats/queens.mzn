% N-Queens with given queens, blocked squares and excluded diagonals. Rows and columns count from 1.
%
%   nqueens model --output queens.mzn
%   nqueens convert --puzzle puzzle.txt --format dzn --output puzzle.dzn
%   minizinc queens.mzn puzzle.dzn | nqueens check --puzzle puzzle.txt

include "all_different.mzn";

int: n;
array[int, 1..2] of int: placed;   % row, column
array[int, 1..2] of int: blocked;  % row, column
set of int: excluded_sums;         % row + column
set of int: excluded_differences;  % row - column

array[1..n] of var 1..n: q;        % the column of each row

constraint all_different(q);
constraint all_different([row + q[row] | row in 1..n]);
constraint all_different([row - q[row] | row in 1..n]);

constraint forall(i in index_set_1of2(placed))(q[placed[i, 1]] = placed[i, 2]);
constraint forall(i in index_set_1of2(blocked))(q[blocked[i, 1]] != blocked[i, 2]);
constraint forall(row in 1..n, k in excluded_sums)(q[row] != k - row);
constraint forall(row in 1..n, k in excluded_differences)(q[row] != row - k);

solve :: int_search(q, first_fail, indomain_min) satisfy;

output ["q = \(q);\n"];
