package config_test

import (
	"fmt"
	"log"

	"github.com/swarmchess/swarmchess/config"
)

func ExampleLoad() {
	settings, err := config.Load("testdata/v1.yaml") // or "", to look in the usual places
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(settings.Seed, settings.Pace)
	// Output: 42 1.5s
}

func ExampleDefault() {
	settings := config.Default()
	fmt.Println(settings.MultiPV, settings.MoveOverhead)
	// Output: 1 100ms
}
