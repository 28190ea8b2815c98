FROM python:3.11-slim-bookworm AS build

RUN python -m venv /opt/lesbar
ENV PATH=/opt/lesbar/bin:$PATH XDG_CACHE_HOME=/opt/cache
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir -c constraints.txt .
# The parser model and Redis become part of the image, so that a container downloads nothing.
RUN lesbar setup && rm -rf /opt/cache/lesbar/packages /opt/cache/lesbar/repodata && chmod -R a+rX /opt/cache


FROM python:3.11-slim-bookworm

RUN useradd --uid 10001 --create-home lesbar && install -d -o lesbar -g lesbar -m 700 /var/lib/lesbar
COPY --from=build /opt /opt
ENV PATH=/opt/lesbar/bin:$PATH XDG_CACHE_HOME=/opt/cache LESBAR_HOME=/var/lib/lesbar
USER 10001
WORKDIR /var/lib/lesbar
VOLUME /var/lib/lesbar
EXPOSE 8000
CMD ["lesbar", "serve", "--host", "0.0.0.0"]
