#include "tests/engine/costly_renju.hpp"

#include <algorithm>

#include "tests/engine/shared_data.hpp"

namespace inarow::test {
namespace {

constexpr const char* costly_for_all_cells =
    "s10 y2 v9 z3 o21 v23 e23 w15 b13 a24 c13 d3 j7 r2 u15 z14 c22 t2 j20 a1 r22 y11 u13 z16 t21 z9 j15 m1 u9 e26 "
    "y18 f26 d18 x25 t15 z6 u7 x5 o10 b26 s3 y22 b19 q1 n18 c6 h21 w12 b17 y13 m24 y26 f6 z20 x19 r24 n11 y5 p21 p2 "
    "t10 y3 r11 h26 n5 r3 v14 z24 d12 n2 k18 o1 p23 b2 f9 x14 p12 x24 l25 a8 h8 v3 l19 x12 s5 b24 l23 s25 d21 z4 "
    "i15 c24 i8 x11 e15 w23 p15 z26 n16 z8 i10 b1 f11 u2 m8 l3 k25 b7 r20 y17 s8 z1 f22 g2 l6 i26 g16 y16 m19 w24 "
    "u18 h6 g3 e2 j24 u1 t19 x10 r9 v12 v20 d1 o5 i4 g5 c4 h16 a23 m17 z19 q22 a6 r14 t1 l8 p26 k12 z10 n22 b25 p17 "
    "y7 g14 b22 p10 z25 t24 u24 j26 z21 k23 f1 u20 t23 m11 y8 e17 p1 e4 s2 p4 w2 d16 v4 v7 a22 e21 y12 q4 e1 c16 "
    "a17 n7 y19 i13 w14 k14 k3 i19 y6 m6 y15 e6 w3 h14 b3 n24 s26 t8 v26 s19 x22 e12 j4 w6 w25 g22 x1 m13 h25 k20 "
    "x21 j9 a5 s14 q26 g11 n26 o18 f7 v18 k2 z18 g25 i21 a20 q6 a25 f15 c25 j13 r26 o16 x26 s16 f4 g20 z11 h19 r1 "
    "r5 a7 q15 x2 c11 b6 w8 c2 x13 y1 p6 c7 l12 j3 q9 u4 r16 z5 o7 a16 h10 b9 e10 h2 k7 t4 o23 u26 f20 l1 t13 c5 "
    "j18 c21 o12 a14 f17 b11 m22 g4 q20 i1 d10 l2 s21 w1 l17 b8 k9 f3 w17 t3 x8 y24 d23 z13 q17 n3 l14 j5 c18 b4 "
    "n13 m2 w19 y23 g9 i2 q11 d26 ";

constexpr const char* costly_for_one_cell =
    "m22 r4 i20 d9 k16 m7 s14 f5 r2 y22 c14 z21 t10 a25 j13 i10 x13 j4 p2 h24 r11 a23 y20 y7 q25 c18 h4 i9 i15 x20 "
    "d24 o2 x7 t3 n17 e24 y12 a21 t22 t17 p4 w25 v8 f26 i7 l5 q20 e23 m21 y26 m13 b1 w19 m4 h17 z18 r6 g1 u15 y10 "
    "g20 g23 o21 b24 k17 c3 j22 y5 d2 d10 s22 t2 u4 v24 i13 z9 r9 t5 q11 g14 g18 h26 o12 l26 m17 r18 w10 q26 p19 "
    "d20 o7 w15 k23 b25 q3 a5 x19 o1 u17 e13 u11 g3 i22 g26 p10 u26 h23 a6 k10 f3 h2 r26 q15 j26 m24 x1 n23 d7 u10 "
    "b2 l18 b3 i23 b6 w20 v3 v26 c7 n13 c9 j8 a10 h13 a1 j19 w3 o6 e11 y9 f4 x9 e7 m11 e25 p23 d5 b5 r21 n3 f8 u25 "
    "a17 b21 s18 x26 f25 b19 c2 f14 j2 z17 w23 q9 y24 e2 m1 n4 h8 r20 a26 l20 i6 o16 s4 l12 m5 f18 i25 b4 c8 g2 p3 "
    "d1 d14 f21 w2 f15 f13 e17 k1 l6 k2 v13 d8 s10 x25 o22 c26 d4 t18 x17 f2 p12 v22 o25 i1 m23 f12 t24 t19 h18 b22 "
    "t15 e10 k12 h7 w9 r17 i19 f7 o17 w4 e5 r19 d11 w5 n24 h12 j16 i5 v4 a2 q17 x2 s24 g4 s8 c25 w16 z10 y8 z5 n18 "
    "y25 x12 e22 n11 d19 x10 g9 o10 o8 q16 o4 p25 h14 v14 s17 e21 u6 l14 u3 c1 h5 q23 l25 y13 k7 ";

constexpr const char* costly_to_replay =
    "h6 u21 h5 p2 k4 t1 o3 z4 p6 h19 m2 j1 e2 i9 f1 g2 p5 s25 c1 i1 m4 c21 e3 a1 p4 x21 q1 b5 h4 z23 f2 x8 o1 t12 "
    "q5 p12 d1 c5 e4 b1 l4 f26 i4 y3 m3 g23 o2 l10 k2 k1 u1 v1 f22 g1 c2 z9 r1 h9 g3 i3 b4 j2 o4 b23 h1 r5 l3 b3 x3 "
    "b20 r2 e25 r3 z1 g9 b16 w1 b2 s4 t16 l5 s1 v3 w2 k6 q3 s11 m26 v5 r15 a2 n5 r4 x1 s2 s7 g8 i23 x2 q21 d4 r23 "
    "v2 w24 h3 z16 s3 u13 w4 y1 k9 j15 d3 f23 c3 d17 y6 j22 j26 q2 a5 n24 y4 a4 z2 i26 p1 i2 y2 u9 a3 k13 w23 n1 n7 "
    "y5 y25 n17 z15 b10 z20 q25 z3 i20 i7 o6 n6 c19 b6 p26 z24 l21 u11 m22 w5 v24 d7 c26 c4 y26 p20 t15 t10 w3 g7 "
    "f4 f5 a14 t4 j20 v4 l16 c9 q12 k8 h12 j7 i11 k10 o5 q15 g21 m14 l24 g22 o12 e10 o10 m25 c24 g15 e9 r10 s15 k14 "
    "y9 p15 p9 t7 a7 q23 o15 x4 h17 h16 d19 m9 m19 o24 g16 z14 k12 n25 p21 f7 p3 z26 b11 v16 p10 b24 f16 x11 q16 "
    "a18 p23 z17 q9 j19 u24 j24 i10 b9 j16 s24 w17 e26 l14 w21 h20 j21 k22 o18 m7 p8 a6 d13 c6 q14 u23 e12 x7 v8 "
    "f15 q20 i18 m16 b8 w9 w8 x26 p17 d23 l19 y23 r24 t5 y11 e14 v14 e16 p7 c15 t26 k11 t20 z10 m20 i16 u5 d25 n11 "
    "l25 b13 j13 u16 u15 y17 j23 u26 k21 o19 i24 l6 c25 o20 z11 v6 m15 b17 g12 d11 p24 r16 c17 b7 n22 q26 q8 o8 q10 "
    "v11 e11 k16 y7 j10 r12 p13 n12 x12 u17 c12 k15 g10 m13 s13 x24 j6 c13 a11 f17 s12 o9 d8 o13 u19 g19 s10 n16 "
    "e17 c16 r13 k17 p18 b19 s26 a16 q22 n23 f24 b14 j18 n19 e15 i17 d2 f14 l15 u12 c22 w26 x20 b22 r21 w11 x23 v25 "
    "y20 e24 q18 f25 v22 v20 g26 g14 y21 b21 f18 l23 c11 t23 j25 m10 x25 l17 a10 y19 j14 i12 h21 r8 m17 r7 s8 v19 "
    "s20 p11 v9 x19 i14 u18 e22 t19 j11 a22 d24 w6 a23 n26 a17 c23 a20 h11 v21 y15 i13 s16 z5 n9 m8 q11 k24 s14 d10 "
    "a8 g18 o16 t9 c10 f20 t13 u7 a25 w14 k20 t25 r19 y24 s17 p14 t24 n15 s21 n20 s23 d15 j17 g13 f13 z12 w22 x15 "
    "b26 f10 a9 q24 m18 k18 b25 w20 d6 d5 u8 y13 g20 k23 s19 b18 b12 r9 r26 g24 j9 q19 u14 t22 z25 p19 r18 y14 l8 "
    "w19 o22 r14 v10 z6 z22 t3 e21 k7 d26 d21 o21 x22 u22 n10 n13 h23 m23 k19 u25 h8 j12 z21 i22 i8 a13 k25 w7 m24 "
    "x18 r25 i15 y18 y22 g17 f19 t17 d14 y10 e20 f9 q17 u3 x13 v7 n18 c18 a19 b15 l13 o14 d12 u20 x10 v18 k26 w12 "
    "s5 z7 z8 v23 i19 v17 t14 o11 w13 z19 h26 c14 z18 n14 o23 l9 v13 r20 p16 t8 v15 v26 u10 l11 l20 a21 p25 u6 e18 "
    "m21 h25 l2 r11 s18 c8 d22 i21 y8 i25 w15 q6 t21 l1 j3 e8 q7 n8 e6 g25 d9 h10 v12 t6 o25 z13 p22 f11 l18 l22 "
    "w18 i5 e1 l26 w10 w16 x17 q13 e13 d20 t18 n21 h24 r17 g6 s22 h14 x9 g4 r22 e7 d18 f8 y12 a15 c7 t11 h18 h7 h22 "
    "e5 f12 r6 f6 i6 s9 n4 d16 a12 g11 m12 a24 a26 y16 x6 h13 m6 c20 g5 x14 s6 j8 f3 e23 h15 o17 e19 m11 o7 f21 u2 "
    "o26 q4 l12 j5 l7 t2 x16 w25 ";

constexpr const char* costly_to_search =
    "....ox.xx.xxx.xxoo.oxoxx.."
    "xoxxx.oxoxoxo.o.xx.oxx..xo"
    "oxoxoxooxooxx....xxxox.o.o"
    "xoxx.oxxxox..x.xx.x.oxxo.o"
    ".oxxo.x.xo..xxx.oxoooxo..x"
    "x.oxxx...xxo.o..o...oxx.ox"
    ".oxx.o...xxx.ox.....xx...o"
    "xx..xo.x.x.x......xx....x."
    ".ooxx.o.ox.xxo..xx..x.oxx."
    ".xxxooo.xx....xxo.xx.x..xx"
    "oo...x.o.x.oxo.oxx.o...oxo"
    "ooxx....o..x.o.x....xooox."
    "........xxxo........xx.oxx"
    "x.x.....oxxx....x.o.o..x.o"
    "o..ox...x......xo.oxxxox.x"
    "o.ox..ox.o...xx..xxx.oxoxx"
    "x...oxo.o..xxo.xx.o..oxo.x"
    "...x......x.xxxxo.o.x..ox."
    ".xo....xx..ox..o....oo.x.o"
    "ox..oxxo.ox..o..oxo.xxxoox"
    "xoo....xx.....xxoxx.xoox.o"
    "xxx..xx....xxo.xxx.o.xxooo"
    "oooxx.x..x.xo...xooxx..oxx"
    ".....x...x..xx....xo..xo.o"
    "xxo..xoo.ox..o..xxxxxxoxx."
    "o..xx.ox..o.o.xooxxxox.o.o";

}  // namespace

std::vector<Cell> costly_renju_game(RenjuWork work) {
    if (work == RenjuWork::AllCells) return parse_cells(costly_for_all_cells);
    return parse_cells(work == RenjuWork::OneCell ? costly_for_one_cell : costly_to_replay);
}

Position costly_renju_diagram() {
    return {largest_renju, costly_to_search, Side::O};
}

std::int64_t renju_nodes(const std::vector<Cell>& game, RenjuWork work) {
    Position position(largest_renju);
    std::int64_t nodes = 0;
    for (const Cell cell : game) {
        if (position.legality(cell) != Legality::Legal) return 0;
        if (work == RenjuWork::Replay && position.turn() == Side::X) {
            FoulFinder after_last_move(position.grid());
            after_last_move.has_legal_cell();
            FoulFinder for_this_move(position.grid());
            for_this_move.foul(cell);
            nodes += after_last_move.nodes() + for_this_move.nodes();
        }
        position.play(cell);
    }
    if (position.outcome()) return 0;
    if (work == RenjuWork::Replay) return nodes;

    FoulFinder finder(position.grid());
    for (int index = 0; index < largest_renju.rows * largest_renju.cols; ++index) {
        const Cell cell{index / largest_renju.cols, index % largest_renju.cols};
        if (position.at(cell)) continue;
        if (work == RenjuWork::OneCell) finder = FoulFinder(position.grid());
        finder.foul(cell);
        nodes = std::max(nodes, finder.nodes());
    }
    return nodes;
}

}  // namespace inarow::test
