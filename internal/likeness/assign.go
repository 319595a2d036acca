package likeness

import "math"

// assign pairs the rows of a square table with its columns so that the sum of gains is
// highest, by the Hungarian method with potentials. It returns each row's column.
func assign(gains [][]float64) []int {
	n := len(gains)
	rowPrice, columnPrice := make([]float64, n), make([]float64, n+1)
	owner := make([]int, n+1) // column n is where each new row starts
	for column := range owner {
		owner[column] = -1
	}
	for row := range n {
		owner[n] = row
		slack, cameFrom, visited := make([]float64, n), make([]int, n), make([]bool, n+1)
		for column := range slack {
			slack[column] = math.Inf(1)
		}
		at := n
		for owner[at] >= 0 {
			visited[at] = true
			next := -1
			for column := range n {
				if visited[column] {
					continue
				}
				if cost := -gains[owner[at]][column] - rowPrice[owner[at]] - columnPrice[column]; cost < slack[column] {
					slack[column], cameFrom[column] = cost, at
				}
				if next < 0 || slack[column] < slack[next] {
					next = column
				}
			}
			step := slack[next]
			for column, inTree := range visited {
				if inTree {
					rowPrice[owner[column]] += step
					columnPrice[column] -= step
				} else {
					slack[column] -= step
				}
			}
			at = next
		}
		for ; at != n; at = cameFrom[at] {
			owner[at] = owner[cameFrom[at]]
		}
	}
	columns := make([]int, n)
	for column, row := range owner[:n] {
		columns[row] = column
	}
	return columns
}
