FROM python:3.14-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir ".[aegra,plugins]" && useradd --create-home agent
USER agent
EXPOSE 2026
CMD ["aegra", "serve", "--config", "aegra.json", "--host", "0.0.0.0", "--port", "2026"]
