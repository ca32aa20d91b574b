/* The kernels of the .cl files in GLSL, which has no pointers and so cannot share their text. They
 * take the same macros, and divide the work among threads in the same way. KERNEL names the one to
 * run. A shader reaches less than 4 GiB of a buffer, so every index has 32 bits. */
#extension GL_EXT_control_flow_attributes : require
#if FLOAT_BYTES == 2
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_16bit_storage : require
#endif

#if FLOAT_BYTES == 8
#define real double
#else
#define real float
#endif

layout(local_size_x = THREADS) in;
layout(push_constant) uniform arguments {
    uint count, blocks;
    real scale;
};

#define THREAD gl_LocalInvocationID.x
#define BLOCK (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)

/* Each buffer is seen as an array of every size that is moved at once. */
layout(binding = 0) readonly buffer in_16 { uvec4 in_by_16[]; };
layout(binding = 0) readonly buffer in_8 { uvec2 in_by_8[]; };
layout(binding = 0) readonly buffer in_4 { uint in_by_4[]; };
layout(binding = 1) writeonly buffer out_16 { uvec4 out_by_16[]; };
layout(binding = 1) writeonly buffer out_8 { uvec2 out_by_8[]; };
layout(binding = 1) writeonly buffer out_4 { uint out_by_4[]; };
#if FLOAT_BYTES == 2
layout(binding = 1) writeonly buffer out_2 { uint16_t out_by_2[]; };
#endif
layout(binding = 2) readonly buffer filter_16 { uvec4 filter_by_16[]; };
layout(binding = 2) readonly buffer filter_8 { uvec2 filter_by_8[]; };
layout(binding = 2) readonly buffer filter_4 { uint filter_by_4[]; };

/* A uvec4 holds up to 16 bytes from its start. `at` counts bytes, and is a multiple of `bytes`. */
uvec4 load(uint at, uint bytes) {
    if (bytes == 16)
        return in_by_16[at / 16];
    if (bytes == 8)
        return uvec4(in_by_8[at / 8], 0, 0);
    return uvec4(in_by_4[at / 4] >> (bytes == 4 ? 0 : at % 4 * 8), 0, 0, 0);
}

uvec4 load_filter(uint at, uint bytes) {
    if (bytes == 16)
        return filter_by_16[at / 16];
    if (bytes == 8)
        return uvec4(filter_by_8[at / 8], 0, 0);
    return uvec4(filter_by_4[at / 4], 0, 0, 0);
}

void store(uint at, uint bytes, uvec4 bits) {
    if (bytes == 16)
        out_by_16[at / 16] = bits;
    else if (bytes == 8)
        out_by_8[at / 8] = bits.xy;
    else if (bytes == 4)
        out_by_4[at / 4] = bits.x;
#if FLOAT_BYTES == 2
    else
        out_by_2[at / 2] = uint16_t(bits.x);
#endif
}

/* Scalar `i` of a vector, and setting scalars `i` and `i + 1` for an even `i`. */
#if FLOAT_BYTES == 8
real scalar(uvec4 bits, uint i) { return packDouble2x32(i == 0 ? bits.xy : bits.zw); }
void set_pair(inout uvec4 bits, uint i, real first, real second) {
    bits = uvec4(unpackDouble2x32(first), unpackDouble2x32(second));
}
#elif FLOAT_BYTES == 4
real scalar(uvec4 bits, uint i) { return uintBitsToFloat(bits[i]); }
void set_pair(inout uvec4 bits, uint i, real first, real second) {
    bits[i] = floatBitsToUint(first);
    bits[i + 1] = floatBitsToUint(second);
}
#else
real scalar(uvec4 bits, uint i) { return unpackHalf2x16(bits[i / 2])[i % 2]; }
void set_pair(inout uvec4 bits, uint i, real first, real second) {
    bits[i / 2] = packFloat2x16(f16vec2(first, second));
}
#endif

#define BLOCK_SCALARS (THREADS * LOADS * WIDTH)

#ifdef CONVERTS
real converted(uvec4 bits, uint i) {
    uint word = bits[i * SAMPLE_BYTES / 4];
    int first_bit = int(i * SAMPLE_BYTES % 4 * 8);
#if UNSIGNED
    return scale * (real(bitfieldExtract(word, first_bit, 8)) - real(127.5));
#else
    return scale * real(bitfieldExtract(int(word), first_bit, 8 * SAMPLE_BYTES));
#endif
}

/* The byte of the input for a scalar of the output. Padding gets a copy of the end of its row. */
uint source_of(uint place) {
#if PITCH == COLUMNS
    return place * SAMPLE_BYTES;
#else
    uint column = place % PITCH;
    return (place / PITCH * COLUMNS + (column < COLUMNS ? column : COLUMNS - RUN)) * SAMPLE_BYTES;
#endif
}

void convert() {
    uint start = BLOCK * BLOCK_SCALARS;
    uvec4 result = uvec4(0);
    if (count - start < BLOCK_SCALARS) {
        for (uint place = start + THREAD; place < count; place += THREADS) {
            set_pair(result, 0, converted(load(source_of(place), SAMPLE_BYTES), 0), 0);
            store(place * FLOAT_BYTES, FLOAT_BYTES, result);
        }
        return;
    }
    uvec4 runs[LOADS][WIDTH / RUN];
    [[unroll]] for (uint k = 0; k < LOADS; k++)
        [[unroll]] for (uint run = 0; run < WIDTH / RUN; run++)
            runs[k][run] = load(source_of(start + (k * THREADS + THREAD) * WIDTH + run * RUN),
                                RUN * SAMPLE_BYTES);
    [[unroll]] for (uint k = 0; k < LOADS; k++) {
        [[unroll]] for (uint i = 0; i < WIDTH; i += 2)
            set_pair(result, i, converted(runs[k][i / RUN], i % RUN),
                     converted(runs[k][(i + 1) / RUN], (i + 1) % RUN));
        store((start + (k * THREADS + THREAD) * WIDTH) * FLOAT_BYTES, 16, result);
    }
}
#endif

#ifdef MULTIPLIES
#define ROW (2u * COLUMNS) /* scalars */

/* Sets the number that starts at scalar `i` of `x` to itself times the one at `j` of `h`. */
void multiply_one(inout uvec4 x, uint i, uvec4 h, uint j) {
    real x_re = scalar(x, i), x_im = scalar(x, i + 1), h_re = scalar(h, j), h_im = scalar(h, j + 1);
    set_pair(x, i, x_re * h_re - x_im * h_im, x_re * h_im + x_im * h_re);
}

void multiply() {
    uint start = BLOCK * BLOCK_SCALARS;
    if (count - start < BLOCK_SCALARS) {
        for (uint place = start + 2 * THREAD; place < count; place += 2 * THREADS) {
            uvec4 x = load(place * FLOAT_BYTES, 2 * FLOAT_BYTES);
            multiply_one(x, 0, load_filter(place % ROW * FLOAT_BYTES, 2 * FLOAT_BYTES), 0);
            store(place * FLOAT_BYTES, 2 * FLOAT_BYTES, x);
        }
        return;
    }
    uvec4 loaded[LOADS], runs[LOADS][WIDTH / RUN];
    [[unroll]] for (uint k = 0; k < LOADS; k++) {
        uint place = start + (k * THREADS + THREAD) * WIDTH;
        loaded[k] = load(place * FLOAT_BYTES, 16);
        [[unroll]] for (uint run = 0; run < WIDTH / RUN; run++)
            runs[k][run] = load_filter((place + run * RUN) % ROW * FLOAT_BYTES, RUN * FLOAT_BYTES);
    }
    [[unroll]] for (uint k = 0; k < LOADS; k++) {
        [[unroll]] for (uint i = 0; i < WIDTH; i += 2)
            multiply_one(loaded[k], i, runs[k][i / RUN], i % RUN);
        store((start + (k * THREADS + THREAD) * WIDTH) * FLOAT_BYTES, 16, loaded[k]);
    }
}
#endif

#ifdef SUMMARISES
/* As fc_power_f32 or fc_power_f64 on a little-endian host. */
struct record {
    real sum, peak;
    uint bin, zero;
};
layout(binding = 0) readonly buffer in_records { record records_in[]; };
layout(binding = 1) writeonly buffer out_records { record records_out[]; };
shared record records[THREADS];

/* Of equal peaks the first wins. A NaN never wins, but it stays in the sum. */
record join(record a, record b) {
    precise real sum = a.sum + b.sum;
    a.sum = sum;
    if (b.peak > a.peak || (b.peak == a.peak && b.bin < a.bin)) {
        a.peak = b.peak;
        a.bin = b.bin;
    }
    return a;
}

record join_lanes(record mine, uint lanes) {
    [[unroll]] for (uint step = lanes / 2; step > 0; step /= 2) {
        if (THREAD % lanes / step == 1)
            records[THREAD] = mine;
        barrier();
        if (THREAD % lanes < step)
            mine = join(mine, records[THREAD + step]);
    }
    return mine;
}

#define BINS (WIDTH / 2)         /* in a vector */
#define VECTORS (COLUMNS / BINS) /* in a row */

void power() {
    uint wanted = BLOCK * (THREADS / LANES) + THREAD / LANES, segment = min(wanted, count - 1);
    uint first = segment % SEGMENTS * (LANES * LOADS), lane = THREAD % LANES;
    uint vectors = min(VECTORS - first, LANES * LOADS), start = segment / SEGMENTS * VECTORS + first;
    uvec4 loaded[LOADS];
    [[unroll]] for (uint k = 0; k < LOADS; k++)
        loaded[k] = load((start + min(k * LANES + lane, vectors - 1)) * (WIDTH * FLOAT_BYTES),
                         WIDTH * FLOAT_BYTES);
    record mine = record(0, 0, 0, 0);
    [[unroll]] for (uint k = 0; k < LOADS; k++) {
        real sum = 0;
        [[unroll]] for (uint i = 0; i < BINS; i++) {
            real re = scalar(loaded[k], 2 * i), im = scalar(loaded[k], 2 * i + 1);
            real term = k * LANES + lane < vectors ? re * re + im * im : real(0);
            sum += term;
            if (term > mine.peak) {
                mine.peak = term;
                mine.bin = k * LANES * BINS + i;
            }
        }
        mine.sum += sum;
    }
    mine.bin += lane * BINS;
    mine = join_lanes(mine, LANES);
    mine.bin += first * BINS;
    if (lane == 0 && wanted < count)
        records_out[segment] = mine;
}

/* Without `precise`, a driver may simplify the compensation away. */
void merge() {
    uint row = BLOCK * (THREADS / MERGE_LANES) + THREAD / MERGE_LANES;
    record mine = record(0, 0, 0, 0);
    precise real excess = 0;
    for (uint segment = THREAD % MERGE_LANES; row < count && segment < SEGMENTS;
         segment += MERGE_LANES) {
        record next = records_in[row * SEGMENTS + segment];
        real before = mine.sum;
        next.sum -= excess;
        mine = join(mine, next);
        excess = mine.sum - before - next.sum;
    }
    mine = join_lanes(mine, MERGE_LANES);
    if (THREAD % MERGE_LANES == 0 && row < count)
        records_out[row] = mine;
}
#endif

#ifdef REPACKS
#define ROWS (THREADS / LANES) /* of a tile, which has LANES * LOADS columns */
#define ACROSS ((uint(COUNT4) + LANES * LOADS - 1) / (LANES * LOADS))
#define DOWN ((uint(COUNT3) + ROWS - 1) / ROWS)
#define PARTS (WIDTH == 1 && IN_IMAGINARY > 0 ? 2 : 1) /* vectors in a number */

void repack() {
    uint first = BLOCK % ACROSS * (LANES * LOADS) + THREAD % LANES;
    uint row = BLOCK / ACROSS % DOWN * ROWS + THREAD / LANES, plane = BLOCK / ACROSS / DOWN;
    uint i = plane / COUNT2 / COUNT1, j = plane / COUNT2 % COUNT1, k = plane % COUNT2;
    if (row >= COUNT3)
        return;
    uint from = i * IN_STEP0 + j * IN_STEP1 + k * IN_STEP2 + row * IN_STEP3;
    uint to = i * OUT_STEP0 + j * OUT_STEP1 + k * OUT_STEP2 + row * OUT_STEP3;
    uvec4 loaded[LOADS][PARTS];
    [[unroll]] for (uint n = 0; n < LOADS; n++)
        [[unroll]] for (uint part = 0; part < PARTS; part++) {
            uint column = min(first + n * LANES, COUNT4 - 1);
            loaded[n][part] = load((from + column * IN_STEP4 + part * IN_IMAGINARY) * FLOAT_BYTES,
                                   WIDTH * FLOAT_BYTES);
        }
    [[unroll]] for (uint n = 0; n < LOADS; n++)
        [[unroll]] for (uint part = 0; part < PARTS; part++) {
            uint column = first + n * LANES;
            if (column < COUNT4)
                store((to + column * OUT_STEP4 + part * OUT_IMAGINARY) * FLOAT_BYTES,
                      WIDTH * FLOAT_BYTES, loaded[n][part]);
        }
}
#endif

void main() {
    if (BLOCK < blocks)
        KERNEL();
}
