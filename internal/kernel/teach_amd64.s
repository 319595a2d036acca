#include "textflag.h"
#include "eight_amd64.h"

// A Vector is 512 bytes, so the row kernels do its two halves in turn. R8 is 0 for the lower.

#define ADD_ROW(at, y) VADDPS at(AX), y, y
#define RECTIFY(at, y) VMAXPS Y8, y, y

// func sumRowsVector(sum, table *Vector, rows []uint16, rectify bool)
TEXT ·sumRowsVector(SB), NOSPLIT, $0-41
	MOVQ sum+0(FP), DI
	MOVQ table+8(FP), SI
	XORQ R8, R8

half:
	MOVQ rows_base+16(FP), BX
	MOVQ rows_len+24(FP), CX
	EIGHT(CLEAR)
	JMP  test

row:
	MOVWQZX (BX), AX
	SHLQ    $9, AX
	ADDQ    SI, AX
	EIGHT(ADD_ROW)
	ADDQ    $2, BX

test:
	DECQ  CX
	JGE   row
	TESTB R8, rectify+40(FP)
	JZ    store
	VPXOR Y8, Y8, Y8
	EIGHT(RECTIFY)

store:
	EIGHT(STORE)
	ADDQ $256, DI
	ADDQ $256, SI
	XORQ $1, R8
	JNZ  half
	VZEROUPPER
	RET

#define GATE(at, y) VCMPPS $1, at(DX), Y8, Y9; VANDPS Y9, y, y
#define ADD_TO_ROW(at, y) VADDPS at(AX), y, Y9; VMOVUPS Y9, at(AX)

// func addToRowsVector(table *Vector, rows []uint16, slope, gate *Vector)
TEXT ·addToRowsVector(SB), NOSPLIT, $0-48
	MOVQ table+0(FP), SI
	MOVQ slope+32(FP), DI
	MOVQ gate+40(FP), DX
	XORQ R8, R8

half:
	MOVQ  rows_base+8(FP), BX
	MOVQ  rows_len+16(FP), CX
	EIGHT(LOAD)
	TESTQ R8, R8
	JZ    test
	TESTQ DX, DX
	JZ    test
	ADDQ  $256, DX
	VPXOR Y8, Y8, Y8
	EIGHT(GATE)
	JMP   test

row:
	MOVWQZX (BX), AX
	SHLQ    $9, AX
	ADDQ    SI, AX
	EIGHT(ADD_TO_ROW)
	ADDQ    $2, BX

test:
	DECQ CX
	JGE  row
	ADDQ $256, DI
	ADDQ $256, SI
	XORQ $1, R8
	JNZ  half
	VZEROUPPER
	RET

#define ADD_SCALED(at, y) VFMADD231PS at(SI)(AX*1), Y8, y

// func forwardVector(hidden *Unit, total *Vector, layer *[Lanes]Unit, lanes []uint16)
TEXT ·forwardVector(SB), NOSPLIT, $0-48
	MOVQ hidden+0(FP), DI
	MOVQ total+8(FP), DX
	MOVQ layer+16(FP), SI
	MOVQ lanes_base+24(FP), BX
	MOVQ lanes_len+32(FP), CX
	EIGHT(LOAD)
	JMP  test

lane:
	MOVWQZX      (BX), AX
	VBROADCASTSS (DX)(AX*4), Y8
	SHLQ         $8, AX
	EIGHT(ADD_SCALED)
	ADDQ         $2, BX

test:
	DECQ CX
	JGE  lane
	EIGHT(STORE)
	VZEROUPPER
	RET

#define BACK(at, y) \
	VFMADD231PS at(SI)(AX*1), y, Y10; \
	VMOVUPS     at(R9)(AX*1), Y9;     \
	VFMADD231PS y, Y8, Y9;            \
	VMOVUPS     Y9, at(R9)(AX*1)

// func backwardVector(hiddenSlope *Unit, total, totalSlope *Vector, layer, layerSlope *[Lanes]Unit, lanes []uint16)
TEXT ·backwardVector(SB), NOSPLIT, $0-64
	MOVQ hiddenSlope+0(FP), DI
	MOVQ total+8(FP), DX
	MOVQ totalSlope+16(FP), R8
	MOVQ layer+24(FP), SI
	MOVQ layerSlope+32(FP), R9
	MOVQ lanes_base+40(FP), BX
	MOVQ lanes_len+48(FP), CX
	EIGHT(LOAD)
	JMP  test

lane:
	MOVWQZX      (BX), R10
	VBROADCASTSS (DX)(R10*4), Y8
	MOVQ         R10, AX
	SHLQ         $8, AX
	VPXOR        Y10, Y10, Y10
	EIGHT(BACK)
	VEXTRACTF128 $1, Y10, X9
	VADDPS       X9, X10, X10
	VHADDPS      X10, X10, X10
	VHADDPS      X10, X10, X10
	VMOVSS       X10, (R8)(R10*4)
	ADDQ         $2, BX

test:
	DECQ CX
	JGE  lane
	VZEROUPPER
	RET

DATA tiny<>(SB)/4, $1e-20
GLOBL tiny<>(SB), RODATA, $4

// func adamVector(weights, slope, mean, variance *Vector, step *AdamStep)
TEXT ·adamVector(SB), NOSPLIT, $0-40
	MOVQ         weights+0(FP), DI
	MOVQ         slope+8(FP), SI
	MOVQ         mean+16(FP), BX
	MOVQ         variance+24(FP), DX
	MOVQ         step+32(FP), AX
	VBROADCASTSS 0(AX), Y6       // rate
	VBROADCASTSS 4(AX), Y7       // shrink
	VBROADCASTSS 8(AX), Y8       // beta1
	VBROADCASTSS 12(AX), Y9      // beta2
	VBROADCASTSS 16(AX), Y10     // epsilon
	VBROADCASTSS 20(AX), Y11     // limit
	VBROADCASTSS tiny<>(SB), Y14
	VPXOR        Y12, Y12, Y12
	VSUBPS       Y11, Y12, Y13
	XORQ         CX, CX

eight:
	VMOVUPS      (SI)(CX*1), Y0
	VMOVUPS      Y12, (SI)(CX*1)
	VMOVUPS      (BX)(CX*1), Y1
	VSUBPS       Y0, Y1, Y1
	VFMADD213PS  Y0, Y8, Y1
	VMULPS       Y0, Y0, Y0
	VMOVUPS      (DX)(CX*1), Y2
	VSUBPS       Y0, Y2, Y2
	VFMADD213PS  Y0, Y9, Y2
	VADDPS       Y14, Y2, Y2
	VMOVUPS      Y2, (DX)(CX*1)
	VSQRTPS      Y2, Y2
	VADDPS       Y10, Y2, Y2
	VDIVPS       Y2, Y1, Y2
	VADDPS       Y14, Y1, Y1
	VMOVUPS      Y1, (BX)(CX*1)
	VMULPS       (DI)(CX*1), Y7, Y3
	VFNMADD231PS Y6, Y2, Y3
	VMAXPS       Y13, Y3, Y3
	VMINPS       Y11, Y3, Y3
	VMOVUPS      Y3, (DI)(CX*1)
	ADDQ         $32, CX
	CMPQ         CX, $512
	JNE          eight
	VZEROUPPER
	RET
