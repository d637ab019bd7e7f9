//! Stored ledgers depend on every number that goes into these fingerprints.

use crate::plan::{Band, BraceletBand, Ordered, SetBand, Tile};
use crate::{Plan, PlanVersion, Shard, Size};

/// The number of units, and a hash of `numbers` and of some thousands of the units.
fn print(n: u32, version: PlanVersion, mut numbers: Vec<usize>) -> (u64, u32) {
    let plan = Plan::with_version(Size::new(n), version).unwrap();
    for unit in
        (0..plan.units()).step_by(1 + plan.units() as usize / 5000).map(|unit| plan.unit(unit).unwrap())
    {
        let Tile { a, b, c, d } = unit.tile;
        let weight = match unit.band {
            Ordered::Sets(band) => band.weight(a.end - band.step(), b.end - 1, c.end - 1, d.end - 1),
            Ordered::Puzzle(_) => unreachable!(),
            Ordered::Bracelets(band) => band.weight(a.start, b.end - 1, c.end - 1, d.end - 1),
        };
        numbers.extend([unit.band.band().k, a.start, a.end, b.start, b.end, c.start, c.end, d.start, d.end]);
        numbers.push(weight as usize);
    }
    let hash =
        numbers.into_iter().fold(0u32, |print, number| (print ^ number as u32).wrapping_mul(16_777_619));
    (plan.units(), hash)
}

#[test]
fn plan_version_1_never_changes() {
    let print = |n: u32| {
        let sets =
            Band::all(n as usize).into_iter().map(SetBand::new).flat_map(|band| [band.lead, band.other]);
        print(n, PlanVersion::One, sets.flatten().map(usize::from).collect())
    };
    let expected: [(u64, u32); 33] = [
        (1, 2385850505),
        (1, 1551615854),
        (1, 3090026009),
        (3, 1819263147),
        (3, 162308602),
        (7, 3098748987),
        (4, 3860826269),
        (15, 2361221064),
        (11, 935695810),
        (31, 1079033646),
        (16, 24271117),
        (63, 2855742823),
        (42, 1805238740),
        (127, 3791888525),
        (96, 2100321934),
        (255, 2521369244),
        (259, 4237716248),
        (637, 629137467),
        (576, 3957207381),
        (2277, 3664739069),
        (1918, 443635314),
        (11980, 1296454606),
        (4376, 2900855299),
        (20973, 597445557),
        (10650, 3407884519),
        (57612, 2414135402),
        (141964, 497476781),
        (1051664, 1084281341),
        (2053006, 4057624104),
        (3862175, 2106486483),
        (10880249, 3166077651),
        (21952835, 1895965942),
        (51697397, 2580106760),
    ];
    assert_eq!((0..=32).map(print).collect::<Vec<_>>(), expected);
}

#[test]
fn plan_version_2_never_changes() {
    let print = |n: u32| {
        let bands = Band::all(n as usize).into_iter().map(BraceletBand::new);
        let bracelets = bands.flat_map(|band| [band.lead, band.other]).flatten();
        print(n, PlanVersion::Two, bracelets.flatten().map(usize::from).collect())
    };
    let expected: [(u64, u32); 33] = [
        (1, 2385850505),
        (1, 1551615854),
        (1, 3090026009),
        (2, 73716438),
        (2, 2126841342),
        (3, 2033450030),
        (2, 3009232539),
        (5, 2608888286),
        (5, 333108203),
        (9, 1637075588),
        (5, 985404988),
        (18, 2743851644),
        (14, 1751825370),
        (39, 427099774),
        (18, 2308362011),
        (86, 3388050364),
        (58, 3287849310),
        (216, 4255603830),
        (95, 3977560308),
        (548, 22084798),
        (292, 1110329750),
        (1475, 1912723015),
        (633, 3075086916),
        (5437, 2329299196),
        (2268, 1542377348),
        (23050, 2184536602),
        (12018, 4246042586),
        (145213, 743906065),
        (158190, 1289903618),
        (1818380, 1385332596),
        (4274918, 997681876),
        (141674244, 3454346775),
        (183057078, 1962028424),
    ];
    assert_eq!((0..=32).map(print).collect::<Vec<_>>(), expected);
}

#[test]
fn plan_version_3_never_changes() {
    let print = |n: u32| {
        let plan = Plan::with_version(Size::new(n), PlanVersion::Three).unwrap();
        let dealt = Shard::new(3, 7).unwrap().units(&plan).take(5000).map(|unit| unit as usize);
        print(n, PlanVersion::Three, dealt.chain([plan.tiles() as usize]).collect())
    };
    let expected: [(u64, u32); 33] = [
        (1, 1551615854),
        (1, 1551615854),
        (1, 324949376),
        (2, 3726362975),
        (2, 3941726690),
        (3, 3882884175),
        (2, 2003119507),
        (4, 4156176463),
        (3, 2557678300),
        (5, 3200367364),
        (3, 1236774319),
        (9, 3388978654),
        (8, 2091266905),
        (17, 230266560),
        (8, 1254539243),
        (49, 3083059426),
        (31, 1357689515),
        (154, 2032431570),
        (54, 856993084),
        (517, 2097003355),
        (220, 2992474371),
        (2188, 381312359),
        (682, 3485054752),
        (10566, 2225668866),
        (5545, 4186753158),
        (60208, 2380162770),
        (31941, 3999613270),
        (840385, 1962854224),
        (550354, 4052989696),
        (6784695, 3434472013),
        (4652279, 2832888829),
        (113744675, 477472474),
        (92363615, 1596071343),
    ];
    assert_eq!((0..=32).map(print).collect::<Vec<_>>(), expected);
}
