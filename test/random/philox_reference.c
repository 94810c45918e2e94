#include "random/philox_reference.h"

#include <string.h>

static void philox(uint32_t counter[4], uint32_t key[2])
{
    for (int round = 0; round < 10; round++) {
        uint64_t products[] = {0xD2511F53ULL * counter[0], 0xCD9E8D57ULL * counter[2]};
        uint32_t next[] = {products[1] >> 32 ^ counter[1] ^ key[0], products[1],
                           products[0] >> 32 ^ counter[3] ^ key[1], products[0]};
        memcpy(counter, next, sizeof next);
        key[0] += 0x9E3779B9;
        key[1] += 0xBB67AE85;
    }
}

/* Whole blocks, of at least so many bytes. */
static void *take_blocks(tlf_rng *rng, size_t bytes)
{
    char *blocks = scratch(bytes + 16);
    for (size_t done = 0; done < bytes; done += 16, rng->position++) {
        uint32_t block[] = {rng->position, rng->position >> 32, rng->stream, rng->stream >> 32};
        philox(block, (uint32_t[]){rng->seed, rng->seed >> 32});
        memcpy(blocks + done, block, sizeof block);
    }
    return blocks;
}

tensor reference_bits(tlf_rng *rng, tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    const void *bytes = take_blocks(rng, x.size * tlf_dtype_size(type));
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = number_load(bytes, i, type);
    return x;
}

tensor reference_uniform(tlf_rng *rng, tlf_dtype type, extent shape)
{
    tlf_dtype word = type == TLF_F16 ? TLF_U16 : type == TLF_F32 ? TLF_U32 : TLF_U64;
    int digits = type == TLF_F16 ? 11 : type == TLF_F32 ? 24 : 53;
    tensor x = reference_bits(rng, word, shape);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = ldexpl(number_bits(x.values[i]) >> (8 * tlf_dtype_size(word) - digits), -digits);
    x.type = type;
    return x;
}

/* Two words give two values: the first word their radius, and the second their angle, in half turns. */
tensor reference_normal(tlf_rng *rng, tlf_dtype type, extent shape)
{
    tensor x = tensor_within(tensor_zeros(type, shape), 0);
    tensor words = reference_bits(rng, type == TLF_F64 ? TLF_U64 : TLF_U32, DIMS(x.size + x.size % 2));
    for (int64_t i = 0; i < x.size; i++) {
        uint64_t first = number_bits(words.values[i & ~1]), second = number_bits(words.values[i | 1]);
        double chance = type == TLF_F64 ? (double)((first >> 11) + 1) * 0x1p-53 : ((float)first + 0.5F) * 0x1p-32;
        double angle = type == TLF_F64 ? (double)(int64_t)second * 0x1p-63 : (float)(int32_t)second * 0x1p-31;
        long double radius = sqrtl(-2 * logl(chance));
        x.values[i] = radius * (i % 2 ? sinl : cosl)(angle * M_PIl);
        /* OpenCL allows log 3 ulp, which the root halves, sqrt 3 and sinpi 4. */
        x.slack[i] = 9 * step_error(type) * radius + storage_error(type, cabsl(x.values[i]));
    }
    return x;
}

tensor reference_integers(tlf_rng *rng, tlf_dtype type, extent shape, int64_t least, int64_t most)
{
    tensor x = tensor_zeros(type, shape);
    int words_each = tlf_dtype_size(type) == 8 ? 2 : 1;
    const uint64_t *words = take_blocks(rng, x.size * words_each * sizeof *words);
    unsigned __int128 range = (unsigned __int128)((uint64_t)most - (uint64_t)least) + 1;
    for (int64_t i = 0; i < x.size; i++) {
        /* The words are the digits of a fraction, lowest first. What their product with the range carries out is
         * its whole part. */
        unsigned __int128 carry = 0;
        for (int digit = 0; digit < words_each; digit++)
            carry = (*words++ * range + carry) >> 64;
        x.values[i] = number_wrap((uint64_t)least + (uint64_t)carry, type);
    }
    return x;
}
