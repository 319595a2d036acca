package optimise

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

const (
	// patience slows the learning of shape and step. At the usual rates a cloud
	// that is ranked mostly by luck drifts into a needle, and stops searching.
	patience = 3
	// cooling is the number of candidates after which the cloud has at most
	// half its first variance. A wide cloud finds only what is good with every gene at an extreme.
	cooling     = 6000
	minStep     = 0.01
	minVariance = 1e-8
)

// CMA is the covariance matrix adaptation evolution strategy, after Hansen's
// tutorial (arXiv:1604.00772). It draws each generation from a Gaussian cloud,
// and moves the cloud uphill. Its favourite is the cloud's centre, in which the
// luck of single candidates averages out.
//
// The tutorial moves the centre to the better half. Here every candidate pulls
// or pushes it by its fitness, since a bad game tells as much as a good one, and
// ranks would order the many ties by chance.
//
// gonum's CmaEsChol keeps its state to itself, so it could not be checkpointed.
type CMA struct {
	Population  int       `json:"population"`
	Generations int       `json:"generations"`
	Mean        Point     `json:"mean"`
	FirstStep   float64   `json:"first_step"`
	Step        float64   `json:"step"`
	Covariance  []float64 `json:"covariance"` // row after row
	StepPath    []float64 `json:"step_path"`
	ShapePath   []float64 `json:"shape_path"`
}

// NewCMA starts a cloud around a point, with a deviation of step along each axis.
// Correlation tells how far two different coordinates move together at first.
func NewCMA(start Point, step float64, population int, correlation func(i, j int) float64) *CMA {
	n := len(start)
	c := &CMA{
		Population: population, Mean: slices.Clone(start), FirstStep: step, Step: step,
		Covariance: make([]float64, n*n), StepPath: make([]float64, n), ShapePath: make([]float64, n),
	}
	for i := range n {
		for j := range n {
			c.Covariance[i*n+j] = correlation(i, j)
		}
		c.Covariance[i*n+i] = 1
	}
	return c
}

// Ask draws the next generation. Points may lie outside the cube: moving them to
// its surface would shrink the cloud, and keep it from a gene's extremes.
func (c *CMA) Ask(lots *rand.Rand) []Candidate {
	root := c.covarianceToThe(0.5)
	generation, normal := make([]Candidate, c.Population), make([]float64, len(c.Mean))
	for k := range generation {
		for i := range normal {
			normal[i] = lots.NormFloat64()
		}
		generation[k].Point = floats.AddScaledTo(make(Point, len(c.Mean)), c.Mean, c.Step, times(root, normal))
	}
	return generation
}

// Tell moves and reshapes the cloud. A generation of equals changes nothing.
func (c *CMA) Tell(generation []Candidate) {
	generation = Ranked(generation)
	if generation[0].Fitness == generation[len(generation)-1].Fitness {
		return
	}
	steps, fitness := make([][]float64, len(generation)), make([]float64, len(generation))
	for k, candidate := range generation {
		steps[k], fitness[k] = floats.SubTo(make([]float64, len(c.Mean)), candidate.Point, c.Mean), candidate.Fitness
		floats.Scale(1/c.Step, steps[k])
	}
	mean, deviation := stat.PopMeanStdDev(fitness, nil)
	shift, size := make([]float64, len(c.Mean)), float64(len(generation))
	for k, step := range steps {
		floats.AddScaled(shift, (fitness[k]-mean)/deviation/size, step)
	}
	for i, was := range c.Mean {
		// Further out, hardly a candidate would fall inside the cube and tell the way back.
		reach := c.Step * math.Sqrt(c.Covariance[i*len(c.Mean)+i])
		wanted := was + c.Step*shift[i]
		if c.Mean[i] = min(max(wanted, -reach), 1+reach); c.Mean[i] != wanted {
			shift[i] = 0
		}
	}
	c.Generations++
	floats.Scale(math.Sqrt(size), shift) // by chance alone, it is now a draw from the cloud
	c.adaptStep(times(c.covarianceToThe(-0.5), shift))
	c.adaptShape(shift, steps[:len(steps)/2])
}

// adaptStep lengthens the step while the centre keeps its direction, and shortens it while the centre dithers.
func (c *CMA) adaptStep(shift []float64) {
	n, effective := float64(len(c.Mean)), effectiveParents(recombinationWeights(c.Population/2))
	rate := (effective + 2) / (n + effective + 5)
	follow(c.StepPath, rate, shift)
	byChance := math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n)) * math.Sqrt(1-math.Pow(1-rate, 2*float64(c.Generations)))
	damping := patience * (1 + rate + 2*max(0, math.Sqrt((effective-1)/(n+1))-1))
	longest := c.FirstStep / math.Sqrt(1+float64(c.Generations)*float64(c.Population)/cooling)
	c.Step = min(max(c.Step*math.Exp(rate/damping*(floats.Norm(c.StepPath, 2)/byChance-1)), minStep), longest)
}

// adaptShape stretches the cloud along the centre's path, and toward the parents, which come best first.
func (c *CMA) adaptShape(shift []float64, parents [][]float64) {
	n, weights := float64(len(c.Mean)), recombinationWeights(len(parents))
	effective := effectiveParents(weights)
	follow(c.ShapePath, (4+effective/n)/(n+4+2*effective/n), shift)
	rankOne := 2 / ((n+1.3)*(n+1.3) + effective)
	rankMany := min(1-rankOne, 2*(effective-2+1/effective)/((n+2)*(n+2)+effective))
	floats.Scale(1-(rankOne+rankMany)/patience, c.Covariance)
	c.stretch(rankOne/patience, c.ShapePath)
	for k, step := range parents {
		c.stretch(rankMany/patience*weights[k], step)
	}
	c.confine()
}

// confine keeps the deviation along each axis within the step. At a face of the
// cube the candidates beyond it are the best, and would stretch the cloud without end.
func (c *CMA) confine() {
	n := len(c.Mean)
	for i := range n {
		if deviation := math.Sqrt(c.Covariance[i*n+i]); deviation > 1 {
			for j := range n {
				c.Covariance[i*n+j] /= deviation
				c.Covariance[j*n+i] /= deviation
			}
		}
	}
}

// follow adds a shift to a fading path, which keeps the variance of one shift.
func follow(path []float64, rate float64, shift []float64) {
	floats.Scale(1-rate, path)
	floats.AddScaled(path, math.Sqrt(rate*(2-rate)), shift)
}

func effectiveParents(weights []float64) float64 { return 1 / floats.Dot(weights, weights) }

// Favourite returns the centre of the cloud.
func (c *CMA) Favourite() Point { return slices.Clone(c.Mean) }

// Check reports whether the state suits the space.
func (c *CMA) Check(n int) error {
	if len(c.Mean) != n || len(c.Covariance) != n*n || len(c.StepPath) != n || len(c.ShapePath) != n || c.Population < 2 ||
		c.Step <= 0 || c.FirstStep <= 0 || c.Generations < 0 {
		return errors.New("the cloud does not fit the genes")
	}
	return nil
}

func recombinationWeights(parents int) []float64 {
	weights := make([]float64, parents)
	for k := range weights {
		weights[k] = math.Log((float64(parents) + 0.5) / float64(k+1))
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

// stretch adds variance along a direction.
func (c *CMA) stretch(weight float64, direction []float64) {
	n := len(direction)
	for i, x := range direction {
		floats.AddScaled(c.Covariance[i*n:(i+1)*n], weight*x, direction)
	}
}

// covarianceToThe returns a power of the covariance matrix.
func (c *CMA) covarianceToThe(power float64) *mat.Dense {
	n := len(c.Mean)
	var eigen mat.EigenSym
	var axes, scaled, result mat.Dense
	if !eigen.Factorize(mat.NewSymDense(n, c.Covariance), true) {
		return mat.DenseCopyOf(mat.NewDiagDense(n, slices.Repeat([]float64{1}, n))) // a round cloud still searches
	}
	eigen.VectorsTo(&axes)
	lengths := eigen.Values(nil)
	for i, variance := range lengths {
		lengths[i] = math.Pow(max(variance, minVariance), power)
	}
	scaled.Mul(&axes, mat.NewDiagDense(n, lengths))
	result.Mul(&scaled, axes.T())
	return &result
}

func times(m *mat.Dense, v []float64) []float64 {
	product := make([]float64, len(v))
	for i := range product {
		product[i] = floats.Dot(m.RawRowView(i), v)
	}
	return product
}
