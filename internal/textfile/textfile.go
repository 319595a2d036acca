// Package textfile reads text as people save it. Whatever the byte order mark,
// encoding (UTF-8, UTF-16, Windows-1252) and line ends, it yields UTF-8 with LF.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the text of a file, and refuses one of more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes", path, limit)
	}
	return Decode(data), nil
}

// Decode returns data as clean text.
func Decode(data []byte) []byte {
	if utf8.Valid(data) && !bytes.ContainsAny(data[:min(len(data), 4)], "\x00\ufeff") && bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	text, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // neither memory nor the decoders fail
	return text
}

// NewReader cleans a stream of any length.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(2) // an error comes again on reading
	var unmarked transform.Transformer = transform.Nop
	switch {
	case len(head) < 2:
	case head[0] != 0 && head[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case head[0] == 0 && head[1] != 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.NewReader(buffered, transform.Chain(unicode.BOMOverride(unmarked), &cleaner{}))
}

// cleaner turns CR and CRLF into LF, and reads stray bytes as Windows-1252.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { c.afterCR = false }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(src[read])
		}
		read += size
		skip := r == '\n' && c.afterCR
		if c.afterCR = r == '\r'; c.afterCR {
			r = '\n'
		}
		if !skip {
			written += utf8.EncodeRune(dst[written:], r)
		}
	}
	return written, read, nil
}
