module solver
contains
  subroutine relax(u, next, n)
    integer, intent(in) :: n
    real(8), intent(in) :: u(n, n, n)
    real(8), intent(out) :: next(n, n, n)
    integer :: i, j, k
    do k = 2, n - 1
      do j = 2, n - 1
        do i = 2, n - 1
          next(i, j, k) = (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) &
                         + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1)) / 6
        end do
      end do
    end do
  end subroutine
end module
