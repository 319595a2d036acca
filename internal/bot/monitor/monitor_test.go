package monitor

import "testing"

func TestAnAddressIsOnLoopbackUnlessItNamesAHost(t *testing.T) {
	for setting, want := range map[string]string{
		"9464": "127.0.0.1:9464", ":9464": "127.0.0.1:9464", "[::1]:9464": "[::1]:9464", "localhost": "", "70000": "", "a:b:c": "",
	} {
		if got, err := Address(setting); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q with the error %v, want %q", setting, got, err, want)
		}
	}
}
