// EIGHT applies a macro to Y0 to Y7, each with its offset in 256 bytes of memory.
#define EIGHT(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)

#define CLEAR(at, y) VPXOR y, y, y
#define LOAD(at, y) VMOVDQU at(DI), y
#define STORE(at, y) VMOVDQU y, at(DI)
