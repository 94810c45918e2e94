/* A user's combiner, as combiners.cl needs it. The user's fields may have any names, even those of the library's
 * macros, so the State has the same fields by number. compiler/user_text.c writes the tlf_own_ functions, and these:
 *
 *   tlf_Fields              the state as the user's text knows it
 *   TLF_FIELDS(X)           X(type, name) for each field of the State
 *   TLF_FIELDS_OF(all), TLF_VALUES_OF(state)   the values of the one and of the other, as lists */

#define TLF_DECLARE_FIELD(Type, name) Type name;
typedef struct {
    TLF_FIELDS(TLF_DECLARE_FIELD)
} tlf_State;
typedef float tlf_State_real; /* of the ddof that every fold is given */

TLF_INLINE tlf_State tlf_state_of(tlf_Fields all)
{
    return (tlf_State){TLF_FIELDS_OF(all)};
}

TLF_INLINE tlf_State tlf_combine(tlf_State a, tlf_State b)
{
    return tlf_state_of(tlf_own_combine((tlf_Fields){TLF_VALUES_OF(a)}, (tlf_Fields){TLF_VALUES_OF(b)}));
}
