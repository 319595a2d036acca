package genomes_test

import (
	"fmt"
	"log"

	"github.com/swarmchess/swarmchess/genomes"
)

// Start from a shipped genome, change it, and write it out.
func Example() {
	g, err := genomes.Shipped("paper-base")
	if err != nil {
		log.Fatal(err)
	}
	g.Name, g.Description = "far-knights", ""
	g.Kinds["knight"] = genomes.Genes{"radius": 7}
	text, err := g.Encode()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// version: 1
	// name: far-knights
	// mind: rules
	// genes:
	//   radius: 2
	//   nerve: base
	//   ordering: both
	// kinds:
	//   knight:
	//     radius: 7
}

func ExampleParse() {
	_, err := genomes.Parse([]byte("version: 1\nmind: drives\ngenes:\n  hungre: 2\n"))
	fmt.Println(err)
	// Output: genes: line 4: unknown drives gene "hungre"; the nearest is "hunger"
}

func ExampleGenesOfMind() {
	genes, err := genomes.GenesOfMind("drives")
	if err != nil {
		log.Fatal(err)
	}
	for _, gene := range genes[:3] {
		fmt.Printf("%s, %v to %v: %s\n", gene.Name, gene.Min, gene.Max, gene.Help)
	}
	// Output:
	// radius, 0 to 7: how far it sees, in king's steps
	// imminent_danger, -100 to 100: for each enemy that attacks it where it stands
	// hunger, 0 to 5: for each turn since it captured
}
