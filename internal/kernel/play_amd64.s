#include "textflag.h"
#include "eight_amd64.h"

#define ADD_ROW(at, y) VPADDW at(AX), y, y
#define ADD_TOTAL(at, y) VPADDW at(DI), y, y

// func addSignalVector(total, table *Signal, rows []uint16)
TEXT ·addSignalVector(SB), NOSPLIT, $0-40
	MOVQ total+0(FP), DI
	MOVQ table+8(FP), SI
	MOVQ rows_base+16(FP), BX
	MOVQ rows_len+24(FP), CX
	EIGHT(CLEAR)
	JMP  test

row:
	MOVWQZX (BX), AX
	SHLQ    $8, AX
	ADDQ    SI, AX
	EIGHT(ADD_ROW)
	ADDQ    $2, BX

test:
	DECQ    CX
	JGE     row
	VPXOR   Y8, Y8, Y8
	VPMAXSW Y8, Y4, Y4
	VPMAXSW Y8, Y5, Y5
	VPMAXSW Y8, Y6, Y6
	VPMAXSW Y8, Y7, Y7
	EIGHT(ADD_TOTAL)
	EIGHT(STORE)
	VZEROUPPER
	RET

// func addVector(total, signal *Signal)
TEXT ·addVector(SB), NOSPLIT, $0-16
	MOVQ total+0(FP), DI
	MOVQ signal+8(FP), AX
	EIGHT(LOAD)
	EIGHT(ADD_ROW)
	EIGHT(STORE)
	VZEROUPPER
	RET

#define ADD_PRODUCTS(at, y) VPMADDWD at(AX), Y8, Y9; VPADDD Y9, y, y

// func projectVector(hidden *[Hidden]int32, total *Signal, layer *Layer)
TEXT ·projectVector(SB), NOSPLIT, $0-24
	MOVQ  hidden+0(FP), DI
	MOVQ  total+8(FP), SI
	MOVQ  layer+16(FP), AX
	MOVQ  $64, CX
	VPXOR Y10, Y10, Y10
	EIGHT(LOAD)

pair:
	VPBROADCASTD (SI), Y8
	VPMAXSW      Y10, Y8, Y8
	EIGHT(ADD_PRODUCTS)
	ADDQ         $4, SI
	ADDQ         $256, AX
	DECQ         CX
	JNZ          pair
	EIGHT(STORE)
	VZEROUPPER
	RET
