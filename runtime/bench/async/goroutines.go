// The twin of fj-million-tasks, with goroutines.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: goroutines N")
	}
	expected, err := strconv.ParseInt(os.Args[1], 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	var asleep, finished atomic.Int64
	var allWereAsleep atomic.Bool
	var children sync.WaitGroup
	for i := int64(0); i < expected; i++ {
		children.Add(1)
		go func() {
			for nap := time.Second; !allWereAsleep.Load(); nap *= 2 {
				if asleep.Add(1) == expected {
					allWereAsleep.Store(true)
				}
				time.Sleep(nap)
				asleep.Add(-1)
			}
			finished.Add(1)
			children.Done()
		}()
	}
	children.Wait()
	fmt.Println(finished.Load(), "tasks finished")
}
