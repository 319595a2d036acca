package textfile_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/swarmchess/swarmchess/internal/textfile"
)

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	const want = "Ré€\n\nb\n"
	for name, saved := range map[string]string{
		"clean":               want,
		"BOM":                 "\ufeff" + want,
		"CRLF":                "Ré€\r\n\r\nb\r\n",
		"CR":                  "Ré€\r\rb\r",
		"Windows-1252":        "R\xe9\x80\n\nb\n",
		"mixed encodings":     "R\xe9€\n\r\nb\r",
		"UTF-16 LE":           "\xff\xfeR\x00\xe9\x00\xac\x20\r\x00\n\x00\n\x00b\x00\n\x00",
		"UTF-16 BE":           "\xfe\xff\x00R\x00\xe9\x20\xac\x00\n\x00\n\x00b\x00\n",
		"UTF-16 LE, unmarked": "R\x00\xe9\x00\xac\x20\n\x00\n\x00b\x00\n\x00",
		"UTF-16 BE, unmarked": "\x00R\x00\xe9\x20\xac\x00\n\x00\n\x00b\x00\n",
	} {
		if got := textfile.Decode([]byte(saved)); string(got) != want {
			t.Errorf("%s reads as %q, want %q", name, got, want)
		}
	}
}

func TestALongTextIsCleanedAcrossBuffers(t *testing.T) {
	if got := textfile.Decode(bytes.Repeat([]byte("é\r\n\x80"), 5000)); string(got) != strings.Repeat("é\n€", 5000) {
		t.Errorf("it reads as %d bytes, want 30,000", len(got))
	}
}

func TestReadKeepsToItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "text")
	if _, err := textfile.Read(path, 3); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if err := os.WriteFile(path, []byte("a\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := textfile.Read(path, 3); err != nil || string(text) != "a\n" {
		t.Errorf("at the limit it gives %q, %v", text, err)
	}
	if _, err := textfile.Read(path, 2); err == nil || !strings.Contains(err.Error(), "limit of 2 bytes") {
		t.Errorf("past the limit it gives %v", err)
	}
}

func TestAStreamsErrorComesThrough(t *testing.T) {
	broken := errors.New("broken")
	for _, before := range []string{"", "some text"} {
		if _, err := io.ReadAll(textfile.NewReader(io.MultiReader(strings.NewReader(before), iotest.ErrReader(broken)))); !errors.Is(err, broken) {
			t.Errorf("after %q the error is %v", before, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", "a", "\xff\xfea", "\ufeffé\r\n", "a\x00\r\x00", "\xe2\x82"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		whole := textfile.Decode(data)
		streamed, err := io.ReadAll(textfile.NewReader(iotest.OneByteReader(bytes.NewReader(data))))
		if err != nil || !bytes.Equal(streamed, whole) || !utf8.Valid(whole) || bytes.ContainsRune(whole, '\r') {
			t.Fatalf("%q reads as %q, and byte by byte as %q, %v", data, whole, streamed, err)
		}
	})
}

func TestYAMLHint(t *testing.T) {
	for text, want := range map[string]string{
		"a:\n \tb: 1": "line 2 is indented with a tab", "a:\u00a01": "line 1 has a no-break space", "```yaml": "line 1 is a Markdown fence",
		"a: 1\t# fine": "", "{\n\t\"a\": 1": "",
	} {
		if got := textfile.YAMLHint(text); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestOneLineKeepsOnlyWhatShows(t *testing.T) {
	if got, want := textfile.OneLine("a\nb\x1b[0m\u2028é\u202e♞"), "a b [0m é ♞"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
