//! The command, run as a user runs it. One binary, so that it links once.

mod check;
mod compare;
mod convert;
mod count;
mod everywhere;
mod generate;
mod grade;
mod ledger;
mod list;
mod many;
mod montecarlo;
mod output;
mod plans;
mod puzzle;
mod run;
mod samples;
mod show;
mod slurm;
mod solve;
mod stopping;
mod teaching;
