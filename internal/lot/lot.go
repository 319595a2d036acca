// Package lot turns seeds into numbers that are the same on every machine.
package lot

// Mix returns a well-stirred number that depends on the seed and on each part, in order.
func Mix(seed uint64, parts ...uint64) uint64 {
	seed = stir(seed)
	for _, part := range parts {
		seed = stir(seed ^ part)
	}
	return seed
}

// stir is the SplitMix64 step of Steele, Lea and Flood.
func stir(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
