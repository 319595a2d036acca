package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// The most that a request may hold, in bytes.
const (
	maxJSONBytes = 128 << 10
	maxFileBytes = 8 << 20
)

// A refusal is an error with an HTTP status. Any other error of a route is a bad request.
type refusal struct {
	error
	status int
}

func refusef(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

// route answers with a function's result, or its error, as JSON.
func route[Out any](answer func(*http.Request) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		result, err := answer(r)
		if err == nil {
			writeJSON(w, http.StatusOK, result)
		} else if r.Header.Get("Swarmchess-Errors") == "inline" {
			writeJSON(w, http.StatusOK, map[string]string{"error": err.Error()})
		} else {
			writeError(w, err)
		}
	}
}

func takingJSON[In, Out any](answer func(context.Context, In) (Out, error)) http.HandlerFunc {
	return route(func(r *http.Request) (result Out, err error) {
		body, err := readBody(r, maxJSONBytes)
		if err != nil {
			return result, err
		}
		var request In
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			return result, fmt.Errorf("the request is not the JSON that %s takes: %w", r.URL.Path, err)
		}
		return answer(r.Context(), request)
	})
}

func takingFile[Out any](answer func([]byte) (Out, error)) http.HandlerFunc {
	return route(func(r *http.Request) (result Out, err error) {
		body, err := readBody(r, maxFileBytes)
		if err != nil {
			return result, err
		}
		return answer(body)
	})
}

func readBody(r *http.Request, limit int64) ([]byte, error) {
	tooLarge := refusef(http.StatusRequestEntityTooLarge, "that is larger than the limit of %d KB", limit>>10)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, limit+1))
	if int64(len(body)) > limit {
		return nil, tooLarge
	}
	return body, err
}

func writeError(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if refused, ok := errors.AsType[refusal](err); ok {
		status = refused.status
	}
	writeJSON(w, status, map[string]string{"error": err.Error()})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // it fails only when the client has left
}
